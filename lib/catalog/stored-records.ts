import type { Query, Rows } from "@/lib/db";
import { rowsOf } from "@/lib/db/expressions";
import type { DatasetState } from "./dataset-state";
import type { Judgement } from "./judge-revision";

type Hashes = Pick<Rows.Revision, "documentHash" | "contentHash" | "originalHash">;

/** A dataset with what is needed to judge a new version of its record against the latest one. */
export type StoredRecord = DatasetState & Hashes & Judgement & { publishedContentHash: string | null };

const SUMMARY = [
  "key",
  "remoteId",
  "latestRevisionId",
  "publishedRevisionId",
  "heldAt",
  "withdrawnAt",
  "takenDownAt",
  "documentVersion",
] as const;

export type RecordSummary = Pick<DatasetState, (typeof SUMMARY)[number]> & Hashes;

/** Just enough to tell whether anything has changed, which mostly it has not. */
export async function readRecordSummaries(
  query: Query,
  repositoryId: string,
  remoteIds: string[],
): Promise<Map<string, RecordSummary>> {
  if (remoteIds.length === 0) return new Map();
  return byRemoteId(await named(query, repositoryId, remoteIds).select(SUMMARY).execute());
}

export async function readStoredRecords(
  query: Query,
  repositoryId: string,
  remoteIds: string[],
): Promise<Map<string, StoredRecord>> {
  return byRemoteId(
    await named(query, repositoryId, remoteIds)
      .leftJoin("Revision as published", "published.id", "Dataset.publishedRevisionId")
      .selectAll("Dataset")
      .select([
        "latest.verdict",
        "latest.decidedAt",
        "latest.decidedBy",
        "latest.reason",
        "latest.decisionId",
      ])
      .select("published.contentHash as publishedContentHash")
      .execute(),
  );
}

function named(query: Query, repositoryId: string, remoteIds: string[]) {
  // One lookup each. Given a plain list, PostgreSQL reads all of a repository that it has no statistics for yet.
  const keys = query
    .selectFrom(rowsOf(remoteIds, "wanted"))
    .select((eb) =>
      eb
        .selectFrom("Dataset")
        .select("Dataset.key")
        .where("repositoryId", "=", repositoryId)
        .whereRef("remoteId", "=", "wanted.value")
        .as("key"),
    );
  return query
    .selectFrom("Dataset")
    .innerJoin("Revision as latest", "latest.id", "Dataset.latestRevisionId")
    .select(["latest.documentHash", "latest.contentHash", "latest.originalHash"])
    .where("Dataset.key", "in", keys.$narrowType<{ key: number }>());
}

function byRemoteId<Row extends { remoteId: string }>(rows: Row[]): Map<string, Row> {
  return new Map(rows.map((row) => [row.remoteId, row]));
}
