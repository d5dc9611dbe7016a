import { readDocuments, statusOf, type DatasetState } from "@/lib/catalog/dataset-state";
import { chunks } from "@/lib/catalog/in-batches";
import type { StoredRecord } from "@/lib/catalog/stored-records";
import { ARRIVALS } from "@/lib/catalog/store-revisions";
import { dialect, sql } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { diffDocuments } from "@/lib/model/diff";
import { AppError } from "@/lib/model/errors";
import { qualityGaps } from "@/lib/model/quality";
import type {
  DatasetFilter,
  ListStaffDatasets,
  Overrides,
  StaffDataset,
  StaffDatasetDetail,
  StaffDatasetList,
} from "@/lib/model/review";
import { matchingKeys, selectDatasets } from "./dataset-filter";

type Row = DatasetState &
  Pick<StoredRecord, "verdict" | "decidedAt" | "decidedBy" | "reason"> & {
    title: string;
    quality: number;
    jobId: string | null;
    revisedAt: number;
    repositoryName: string;
  };

export async function listStaffDatasets(
  actor: Actor,
  { limit, offset, ...filter }: ListStaffDatasets,
): Promise<StaffDatasetList> {
  const asOf = await newestArrival();
  const { from, parameters, readsRevisions } = selectDatasets(actor, filter);
  const order = filter.waiting ? `d."repositoryId", d."key"` : `d."key"`;
  // A filter that reads every revision is too slow to run twice, so that query counts as it goes.
  const counting = readsRevisions ? `, count(*) OVER () AS "total"` : "";
  const page = await sql.all<{ key: number; total?: number }>(
    `SELECT d."key"${counting} ${from} ORDER BY ${order} LIMIT ? OFFSET ?`,
    [...parameters, limit, offset],
  );
  const [count] = page[0]?.total
    ? page
    : await sql.all<{ total: number }>(`SELECT count(*) AS "total" ${from}`, parameters);
  const rows = await readRows(page.map((row) => row.key));
  return { items: rows.map(toStaffDataset), total: count?.total ?? 0, asOf };
}

/** Every match, for a listing too long to page through. */
export async function* allStaffDatasets(actor: Actor, filter: DatasetFilter): AsyncGenerator<StaffDataset> {
  for (const keys of chunks(await matchingKeys(actor, filter), 2000))
    yield* (await readRows(keys)).map(toStaffDataset);
}

export async function getStaffDataset(actor: Actor, { id }: { id: string }): Promise<StaffDatasetDetail> {
  const asOf = await newestArrival();
  const [row] = await readRows(await matchingKeys(actor, {}, [[`d."id" = ?`, id]]));
  const documents = row && (await readDocuments(sql, [row.latestRevisionId, row.publishedRevisionId ?? 0]));
  const document = row && documents?.get(row.latestRevisionId);
  if (!row || !document) throw new AppError("not_found", "That dataset does not exist.");

  return {
    ...toStaffDataset(row),
    document,
    changes: diffDocuments(documents?.get(row.publishedRevisionId ?? 0), document),
    overrides: JSON.parse(row.overrides ?? "{}") as Overrides,
    asOf,
  };
}

/**
 * The time of the newest revision or hold that can be seen now. The clock would not do: a page that is
 * being stored bears an earlier time than the moment it becomes visible.
 */
async function newestArrival(): Promise<string> {
  const [newest] = await sql.all<{ revision: number | null; hold: number | null }>(
    `SELECT (SELECT "createdAt" FROM "Revision" ORDER BY "id" DESC LIMIT 1) AS "revision",
            (SELECT max("heldAt") FROM "Dataset") AS "hold",
            (SELECT max("pendingAt") FROM "Dataset") AS "pending"`,
  );
  // Another repository's page may bear an earlier time and still be on its way.
  await dialect().outwait(ARRIVALS);
  return new Date(Math.max(0, ...Object.values(newest ?? {}).map((time) => time ?? 0))).toISOString();
}

async function readRows(keys: number[]): Promise<Row[]> {
  const rows = await sql.all<Row>(
    `SELECT d.*, r."title", r."quality", r."jobId", r."createdAt" AS "revisedAt", r."verdict", r."decidedAt",
            r."decidedBy", r."reason", s."name" AS "repositoryName"
     FROM "Dataset" d
     JOIN "Revision" r ON r."id" = d."latestRevisionId"
     JOIN "Repository" s ON s."id" = d."repositoryId"
     WHERE d."key" IN (?)`,
    [keys],
  );
  const byKey = new Map(rows.map((row) => [row.key, row]));
  return keys.flatMap((key) => byKey.get(key) ?? []);
}

function toStaffDataset(row: Row): StaffDataset {
  const status = statusOf(row);
  const waits = row.pendingAt !== null && status !== "withdrawn";
  const at = row.decidedAt === null ? null : new Date(row.decidedAt).toISOString();
  return {
    id: row.id,
    remoteId: row.remoteId,
    title: row.title,
    status,
    repositoryId: row.repositoryId,
    repositoryName: row.repositoryName,
    jobId: row.jobId,
    pending: waits ? (status === "published" ? "changed" : "new") : null,
    held: row.heldAt !== null,
    takenDown: row.takenDownAt !== null,
    revisedAt: new Date(row.revisedAt).toISOString(),
    rejection: row.verdict === "rejected" ? { reason: row.reason, by: row.decidedBy, at } : null,
    gaps: qualityGaps(row.quality).map((check) => check.id),
  };
}
