import { isPending, statusOf } from "@/lib/catalog/dataset-status";
import { datasetEtag, REVIEWED, type ReviewedDataset } from "@/lib/catalog/editable-dataset";
import { parseOverrides, readDocuments } from "@/lib/catalog/read-document";
import { ARRIVALS } from "@/lib/catalog/store-revisions";
import { dialect, query } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { diffDocuments } from "@/lib/model/dataset/diff";
import { qualityGaps } from "@/lib/model/dataset/quality";
import type {
  DatasetFilter,
  ListStaffDatasets,
  StaffDataset,
  StaffDatasetDetail,
  StaffDatasetList,
} from "@/lib/model/dataset/review";
import { AppError } from "@/lib/model/errors";
import { matchingKeys, readsRevisions, selectDatasets } from "./dataset-filter";
import { ERASED } from "./erase";
import { originalChanges } from "./original-changes";

type Row = ReviewedDataset & {
  quality: number;
  jobId: string | null;
  revisedAt: Date;
  decidedAt: Date | null;
  repositoryName: string;
  organisationId: string;
  protocol: string;
};

export async function listStaffDatasets(
  actor: Actor,
  { limit, offset, ...filter }: ListStaffDatasets,
): Promise<StaffDatasetList> {
  const asOf = await newestArrival();
  const datasets = selectDatasets(actor, "dataset.read", filter);
  const page = await datasets
    .select("key")
    // A filter that reads every revision is too slow to run twice, so that query counts as it goes.
    .$if(readsRevisions(filter), (rows) => rows.select(({ fn }) => fn.countAll<number>().over().as("total")))
    .$if(Boolean(filter.waiting), (rows) => rows.orderBy("repositoryId"))
    .orderBy("key")
    .limit(limit)
    .offset(offset)
    .execute();
  const [count] = page[0]?.total
    ? page
    : await datasets.select(({ fn }) => fn.countAll<number>().as("total")).execute();
  const rows = await readRows(page.map((row) => row.key));
  return { items: rows.map(toStaffDataset), total: count?.total ?? 0, asOf };
}

/** Every match, for a listing too long to page through. */
export async function* allStaffDatasets(actor: Actor, filter: DatasetFilter): AsyncGenerator<StaffDataset> {
  for (const keys of chunks(await matchingKeys(actor, "dataset.read", filter), 2000))
    yield* await readStaffDatasets(keys);
}

export async function getStaffDataset(actor: Actor, { id }: { id: string }): Promise<StaffDatasetDetail> {
  const asOf = await newestArrival();
  const [row] = await readRows(await matchingKeys(actor, "dataset.read", { ids: [id] }));
  const documents = row && (await readDocuments(query, [row.latestRevisionId, row.publishedRevisionId ?? 0]));
  const document = row && documents?.get(row.latestRevisionId);
  if (!row || !documents || !document) throw new AppError("not_found", message("catalog.noSuchDataset"));

  return {
    ...toStaffDataset(row),
    organisationId: row.organisationId,
    document,
    changes: diffDocuments(documents.get(row.publishedRevisionId ?? 0), document),
    originalChanges: await originalChanges(row, [...documents.values()]),
    overrides: parseOverrides(row.overrides),
    asOf,
  };
}

/**
 * The time of the newest revision, hold or decision that can be seen now. The clock would not do: a page that is
 * being stored bears an earlier time than the moment it becomes visible.
 */
async function newestArrival(): Promise<string> {
  const latest = (table: "Revision" | "Decision") =>
    query.selectFrom(table).select("createdAt").orderBy("id", "desc").limit(1).as(table);
  const last = (time: "heldAt" | "pendingAt") =>
    query
      .selectFrom("Dataset")
      .select(time)
      .where(time, "is not", null)
      .orderBy(time, "desc")
      .limit(1)
      .as(time);
  const newest = await query
    .selectNoFrom([latest("Revision"), last("heldAt"), latest("Decision"), last("pendingAt")])
    .executeTakeFirstOrThrow();
  // Another repository's page may bear an earlier time and still be on its way.
  await dialect().waitForSharedLocks(ARRIVALS);
  return new Date(Math.max(0, ...Object.values(newest).map(Number))).toISOString();
}

export async function readStaffDatasets(keys: number[]): Promise<StaffDataset[]> {
  return (await readRows(keys)).map(toStaffDataset);
}

async function readRows(keys: number[]): Promise<Row[]> {
  const rows = await query
    .selectFrom("Dataset")
    .innerJoin("Revision", "Revision.id", "Dataset.latestRevisionId")
    .innerJoin("Repository", "Repository.id", "Dataset.repositoryId")
    .selectAll("Dataset")
    .select([...REVIEWED, "quality", "jobId", "decidedAt", "organisationId", "protocol"])
    .select(["Revision.createdAt as revisedAt", "Repository.name as repositoryName"])
    .where("key", "in", keys)
    .execute();
  const byKey = new Map(rows.map((row) => [row.key, row]));
  return keys.flatMap((key) => byKey.get(key) ?? []);
}

function toStaffDataset(row: Row): StaffDataset {
  const status = statusOf(row);
  const at = row.decidedAt?.toISOString() ?? null;
  return {
    id: row.id,
    remoteId: row.remoteId,
    title: row.title,
    status,
    repositoryId: row.repositoryId,
    repositoryName: row.repositoryName,
    jobId: row.jobId,
    pending: isPending(row) ? (status === "published" ? "changed" : "new") : null,
    held: row.heldAt !== null,
    takenDown: row.takenDownAt !== null,
    erased: row.takenDownAt !== null && row.title === ERASED,
    revisedAt: row.revisedAt.toISOString(),
    rejection: row.verdict === "rejected" ? { reason: row.reason, by: row.decidedBy, at } : null,
    gaps: qualityGaps(row.quality).map((check) => check.id),
    etag: datasetEtag(row),
  };
}
