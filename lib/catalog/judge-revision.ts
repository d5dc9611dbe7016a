import type { Rows, Transaction } from "@/lib/db";
import type { DatasetState } from "./dataset-state";

/** What reviewers change of a revision. */
export type Judgement = Pick<Rows.Revision, "verdict" | "decidedAt" | "decidedBy" | "reason" | "decisionId">;

export const UNJUDGED: Judgement = {
  verdict: "pending",
  decidedAt: null,
  decidedBy: null,
  reason: null,
  decisionId: null,
};

export function judgementOf({ verdict, decidedAt, decidedBy, reason, decisionId }: Judgement): Judgement {
  return { verdict, decidedAt, decidedBy, reason, decisionId };
}

export function recordVerdicts(
  tx: Transaction,
  verdicts: readonly (Judgement & { id: number })[],
): Promise<void> {
  return tx.sql.update(
    "Revision",
    "id",
    verdicts.map((verdict) => ({ id: verdict.id, ...judgementOf(verdict) })),
  );
}

/** How a new revision stands to the dataset's earlier ones. */
export interface Similarity {
  /** It differs from the latest in its modification dates alone. */
  onlyDates?: boolean;
  /** It is the same record as the latest, mapped better or found at a new address. */
  isSameRecord?: boolean;
  isBackToPublic?: boolean;
}

/** A dataset that was waiting when it was withdrawn arrives afresh: no list that was loaded meanwhile showed it. */
export const returnsUnreviewed = ({ withdrawnAt, pendingAt }: DatasetState): boolean =>
  withdrawnAt !== null && pendingAt !== null;

/**
 * The review policy: the verdict that a new revision starts with, and since when its dataset waits.
 * `stored` is the dataset, if it exists, with the verdict on its latest revision.
 */
export function judgeRevision(
  { onlyDates, isSameRecord, isBackToPublic }: Similarity,
  stored: (DatasetState & Judgement) | undefined,
  policy: string,
  now: Date,
): { judgement: Judgement; pendingAt: Date | null } {
  // A reviewer would have nothing new to judge, so the last verdict stands.
  if (stored && (onlyDates || isSameRecord) && !returnsUnreviewed(stored)) {
    return {
      judgement: judgementOf(stored),
      pendingAt: onlyDates ? stored.pendingAt : stored.pendingAt && now,
    };
  }
  const isWaived = policy === "none" || (policy === "new" && stored?.publishedRevisionId != null);
  return isWaived || isBackToPublic
    ? { judgement: { ...UNJUDGED, verdict: "approved", decidedAt: now }, pendingAt: null }
    : { judgement: UNJUDGED, pendingAt: now };
}
