import { setImmediate as nextTurn } from "node:timers/promises";
import {
  changeDatasets,
  type DatasetState,
  lockDatasets,
  writePublicFaces,
} from "@/lib/catalog/dataset-state";
import { isPublic } from "@/lib/catalog/dataset-status";
import { parseStoredDocument } from "@/lib/catalog/read-document";
import { readTexts, rewriteDocuments } from "@/lib/catalog/revision-content";
import { db, query, type Rows, type Transaction, transaction } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { findHarvester } from "@/lib/harvesters/registry";
import { DIRECT } from "@/lib/model/dataset/direct";
import { DOCUMENT_VERSION } from "@/lib/model/dataset/version";
import { JobSettings } from "@/lib/model/job/job";
import { siteSettings } from "@/lib/site/settings";
import { originalReader } from "../stored-originals";
import { type OldRevision, type Reading, rereadRevisions } from "./reread-revisions";
import { upgradeOverrides } from "./upgrade-overrides";

// An upgrade makes no revision. Each one keeps its id, its verdict and its original, and gets today's reading of
// that original as its document. So whatever names a revision, such as an undo or a diff, holds as it did.

const REVISIONS_AT_A_TIME = 250;

type Versioned = Pick<DatasetState, "key" | "documentVersion">;

const isOutdated = ({ documentVersion }: Versioned): boolean => documentVersion < DOCUMENT_VERSION;

/** Upgrades those that need it, and says whether any did. Any number of processes may do so at once. */
export async function upgradeDatasets(datasets: readonly Versioned[]): Promise<boolean> {
  const outdated = datasets.filter(isOutdated).map(({ key }) => key);
  for (const keys of await inWholeDatasets(outdated)) {
    const readings = await reread(keys);
    await transaction((tx) => store(tx, readings));
    await nextTurn();
  }
  return outdated.length > 0;
}

/** Cuts dataset keys into batches by the number of their revisions, which is what takes time and memory. */
export async function inWholeDatasets(keys: readonly number[]): Promise<number[][]> {
  if (keys.length === 0) return [];
  const counts = await query
    .selectFrom("Revision")
    .select(({ fn }) => ["datasetKey", fn.countAll<number>().as("revisions")])
    .where("datasetKey", "in", keys)
    .groupBy("datasetKey")
    .orderBy("datasetKey")
    .execute();
  const batches: number[][] = [];
  let size = Infinity;
  for (const { datasetKey, revisions } of counts) {
    if ((size += revisions) > REVISIONS_AT_A_TIME) {
      batches.push([]);
      size = revisions;
    }
    batches.at(-1)?.push(datasetKey);
  }
  return batches;
}

/** By dataset key. One whose plug-in is missing is left out, and is upgraded when that is back. */
async function reread(keys: number[]): Promise<Map<number, Reading[]>> {
  const rows = await query
    .selectFrom("Revision")
    .innerJoin("Dataset", "Dataset.key", "Revision.datasetKey")
    .innerJoin("Repository", "Repository.id", "Dataset.repositoryId")
    .select(["Revision.id", "datasetKey", "jobId", "verdict", "originalHash", "remoteId", "protocol"])
    .where("datasetKey", "in", keys)
    .orderBy("Revision.id")
    .execute();
  const ids = rows.map(({ id }) => id);
  const documents = await readTexts(query, "document", ids);
  const originals = await readTexts(query, "original", ids);
  const runs = await runsOf([...new Set(rows.flatMap(({ jobId }) => jobId ?? []))]);
  const remoteIds = await remoteIdsOf(keys);

  const readable = new Set([DIRECT]);
  for (const protocol of new Set(rows.map((row) => row.protocol)))
    if (await findHarvester(protocol).catch(() => undefined)) readable.add(protocol);

  const datasets = new Map<number, OldRevision[]>();
  for (const { id, datasetKey, jobId, verdict, originalHash, remoteId, protocol } of rows) {
    const [document, original] = [documents.get(id), originals.get(id)];
    if (!readable.has(protocol) || document === undefined || original === undefined) continue;
    const revisions = datasets.get(datasetKey) ?? [];
    datasets.set(datasetKey, revisions);
    revisions.push({
      id,
      remoteId: remoteIds.get(id) ?? remoteId,
      isApproved: verdict === "approved",
      document: parseStoredDocument(document),
      original,
      originalHash,
      ...(runs.get(jobId ?? "") ?? { reader: undefined, locks: [] }),
    });
  }
  return new Map([...datasets].map(([key, revisions]) => [key, rereadRevisions(revisions)]));
}

type RunSettings = Pick<OldRevision, "reader" | "locks">;

/** A repository's present settings may be ones that nobody has accepted, so each run's own are used. */
async function runsOf(jobIds: string[]): Promise<Map<string, RunSettings>> {
  const { lockedFields } = await siteSettings();
  const jobs = await db.job.findMany({
    where: { id: { in: jobIds } },
    select: { id: true, protocol: true, settings: true },
  });
  const runs = new Map<string, RunSettings>();
  for (const job of jobs) runs.set(job.id, await settingsOf(job, lockedFields));
  return runs;
}

async function settingsOf(
  { protocol, settings }: Pick<Rows.Job, "protocol" | "settings">,
  siteLocks: OldRevision["locks"],
): Promise<RunSettings> {
  const { url, options, lockedFields } = parseJsonColumn(JobSettings, settings);
  const harvester = await findHarvester(protocol).catch(() => undefined);
  const parsed = harvester?.options.safeParse(options);
  return {
    reader:
      harvester && parsed?.success ? originalReader(harvester, { url, options: parsed.data }) : undefined,
    locks: [...new Set([...lockedFields, ...siteLocks])],
  };
}

/** By revision id. A dataset that was re-linked had another remote id when its earlier revisions arrived. */
async function remoteIdsOf(keys: number[]): Promise<Map<number | null, string | null>> {
  const records = await query
    .selectFrom("JobRecord")
    .innerJoin("Dataset", "Dataset.key", "JobRecord.datasetKey")
    .select(["revisionId", "JobRecord.remoteId"])
    .where("datasetKey", "in", keys)
    .whereRef("JobRecord.remoteId", "<>", "Dataset.remoteId")
    .execute();
  return new Map(records.map(({ revisionId, remoteId }) => [revisionId, remoteId]));
}

async function store(tx: Transaction, readings: ReadonlyMap<number, Reading[]>): Promise<void> {
  if (readings.size === 0) return;
  const datasets = (await lockDatasets(tx, [...readings.keys()])).filter(isOutdated).map((before) => {
    // What was taken down is known by its documents as they are, and may have been erased meanwhile.
    const own = before.takenDownAt ? [] : (readings.get(before.key) ?? []);
    const shown = own.find(({ id }) => id === (before.publishedRevisionId ?? before.latestRevisionId));
    const overrides = upgradeOverrides(before.overrides, own, shown?.before);
    return { before, own, shown, set: { documentVersion: DOCUMENT_VERSION, overrides } };
  });

  const rewritten = datasets.flatMap(({ own }) => (own.some(differs) ? own : []));
  await rewriteDocuments(tx, new Map(rewritten.map(({ id, before, after }) => [id, after ?? before])));
  await changeDatasets(tx, datasets);
  await writePublicFaces(
    tx,
    datasets.flatMap(({ before, set, shown }) =>
      isPublic(before) && shown && differs(shown)
        ? { after: { ...before, ...set }, document: shown.after }
        : [],
    ),
  );
}

const differs = ({ before, after }: Reading): boolean =>
  after !== undefined && JSON.stringify(after) !== JSON.stringify(before);
