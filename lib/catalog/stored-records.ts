import type { Sql } from "@/lib/db";
import type { DatasetState } from "./dataset-state";
import type { Fingerprint } from "./fingerprint";

export type Verdict = "pending" | "approved" | "rejected" | "undone";

/** A dataset with what is needed to judge a new version of its record against the latest one. */
export interface StoredRecord extends DatasetState, Fingerprint {
  originalHash: string;
  verdict: Verdict;
  decidedAt: number | null;
  decidedBy: string | null;
  reason: string | null;
  publishedContentHash: string | null;
}

export type RecordSummary = Pick<
  StoredRecord,
  | "key"
  | "remoteId"
  | "latestRevisionId"
  | "publishedRevisionId"
  | "heldAt"
  | "withdrawnAt"
  | "takenDownAt"
  | "documentHash"
  | "contentHash"
  | "originalHash"
>;

const LATEST = `FROM "Dataset" d JOIN "Revision" r ON r."id" = d."latestRevisionId"`;
// One lookup each. Given a plain list, PostgreSQL reads all of a repository that it has no statistics for yet.
const NAMED = `WHERE d."key" IN (
  SELECT (SELECT "key" FROM "Dataset" WHERE "repositoryId" = ? AND "remoteId" = value) FROM EACH(?))`;

/** Just enough to tell whether anything has changed, which mostly it has not. */
export function readRecordSummaries(
  sql: Sql,
  repositoryId: string,
  remoteIds: string[],
): Promise<Map<string, RecordSummary>> {
  const columns = `d."key", d."remoteId", d."latestRevisionId", d."publishedRevisionId", d."heldAt", d."withdrawnAt",
    d."takenDownAt", r."documentHash", r."contentHash", r."originalHash"`;
  return byRemoteId(sql, `SELECT ${columns} ${LATEST} ${NAMED}`, repositoryId, remoteIds);
}

export function readStoredRecords(
  sql: Sql,
  repositoryId: string,
  remoteIds: string[],
): Promise<Map<string, StoredRecord>> {
  const columns = `d.*, r."documentHash", r."contentHash", r."originalHash", r."verdict", r."decidedAt", r."decidedBy",
    r."reason", p."contentHash" AS "publishedContentHash"`;
  const published = `LEFT JOIN "Revision" p ON p."id" = d."publishedRevisionId"`;
  return byRemoteId(sql, `SELECT ${columns} ${LATEST} ${published} ${NAMED}`, repositoryId, remoteIds);
}

async function byRemoteId<Row extends { remoteId: string }>(
  sql: Sql,
  query: string,
  repositoryId: string,
  remoteIds: string[],
): Promise<Map<string, Row>> {
  const rows = remoteIds.length ? await sql.all<Row>(query, [repositoryId, remoteIds]) : [];
  return new Map(rows.map((row) => [row.remoteId, row]));
}
