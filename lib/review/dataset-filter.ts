import { expressionBuilder, type SelectQueryBuilder } from "kysely";
import { inSql, IS_HELD, IS_LIVE, IS_PENDING, IS_PUBLIC } from "@/lib/catalog/dataset-status";
import { query, type Tables } from "@/lib/db";
import { type Condition, contains } from "@/lib/db/expressions";
import { type Actor, scope } from "@/lib/model/account/actor";
import type { Action } from "@/lib/model/account/permissions";
import type { DatasetStatus } from "@/lib/model/dataset/dataset";
import { QUALITY_CHECKS } from "@/lib/model/dataset/quality";
import type { DatasetFilter, Waiting } from "@/lib/model/dataset/review";

const eb = expressionBuilder<Tables, "Dataset" | "Revision">();

const WAITING: Record<Waiting, Condition> = {
  new: inSql({ ...IS_PENDING, publishedRevisionId: null }),
  changed: inSql({ ...IS_PENDING, ...IS_PUBLIC }),
  held: inSql(IS_HELD),
  // A latest revision that neither waits nor is public.
  rejected: eb("latestRevisionId", "is distinct from", eb.ref("publishedRevisionId")).and(
    inSql({ ...IS_LIVE, pendingAt: null }),
  ),
};

const STATUS: Record<DatasetStatus, Condition> = {
  pending: WAITING.new,
  published: inSql(IS_PUBLIC),
  rejected: inSql({ ...IS_LIVE, pendingAt: null, publishedRevisionId: null }),
  withdrawn: eb.not(inSql(IS_LIVE)),
};

/** A filter, with the ways in which a decision narrows it. */
export interface Selection extends DatasetFilter {
  ids?: string[];
  except?: string[];
  /** Those that were waiting, for a verdict or in a hold, by this time. */
  waitedBy?: { since: "pendingAt" | "heldAt"; time: Date };
}

export const readsRevisions = ({ jobId, gap, q }: DatasetFilter): boolean => Boolean(jobId || gap || q);

/** The datasets on which an actor may do something and that a filter matches. */
export function selectDatasets(
  actor: Actor,
  action: Action,
  filter: Selection,
): SelectQueryBuilder<Tables, "Dataset", object> {
  const { ids, except, waitedBy, repositoryId, jobId, waiting, status, gap, q } = filter;
  const organisations = scope(actor, action).organisationId?.in;
  const conditions: Condition[] = [];
  if (organisations) {
    const owned = query.selectFrom("Repository").select("id").where("organisationId", "in", organisations);
    conditions.push(eb("repositoryId", "in", owned));
  }
  if (ids) conditions.push(eb("Dataset.id", "in", ids));
  if (except) conditions.push(eb("Dataset.id", "not in", except));
  if (waitedBy) conditions.push(eb(waitedBy.since, "<=", waitedBy.time), inSql(IS_LIVE));
  if (repositoryId) conditions.push(eb("repositoryId", "=", repositoryId));
  if (waiting) conditions.push(WAITING[waiting]);
  if (status) conditions.push(STATUS[status]);
  if (jobId) conditions.push(eb("Revision.jobId", "=", jobId));
  if (gap) {
    const bit = QUALITY_CHECKS.find((check) => check.id === gap)?.bit ?? 0;
    conditions.push(eb(eb("Revision.quality", "&", bit), "=", 0), inSql(IS_LIVE));
  }
  if (q) conditions.push(contains(eb.ref("Revision.title"), q.trim()));

  return (
    query
      .selectFrom("Dataset")
      // Revisions are wide, so they are joined only when the filter reads them.
      .$if(readsRevisions(filter), (datasets) =>
        datasets.innerJoin("Revision", "Revision.id", "Dataset.latestRevisionId"),
      )
      .where(eb.and(conditions))
  );
}

export async function matchingKeys(actor: Actor, action: Action, filter: Selection): Promise<number[]> {
  const rows = await selectDatasets(actor, action, filter).select("key").execute();
  return rows.map((row) => row.key).sort((a, b) => a - b);
}
