import type { Draft } from "./compare-records";
import type { StoredRecord } from "./stored-records";

export type Judgement = Pick<StoredRecord, "verdict" | "decidedAt" | "decidedBy" | "reason" | "pendingAt">;

/** The verdict that a new revision starts with, under a repository's review policy. */
export function judgeRevision(
  draft: Draft,
  stored: StoredRecord | undefined,
  policy: string,
  now: number,
): Judgement {
  const { contentHash } = draft.content;

  if (stored) {
    const onlyDates = contentHash === stored.contentHash;
    // A new date or a better mapping gives a reviewer nothing new to judge, so the last verdict stands.
    if (onlyDates || draft.remaps === stored.latestRevisionId) {
      const { verdict, decidedAt, decidedBy, reason, pendingAt } = stored;
      return {
        verdict,
        decidedAt,
        decidedBy,
        reason,
        pendingAt: pendingAt === null || onlyDates ? pendingAt : now,
      };
    }
  }

  const approved =
    policy === "none" ||
    (policy === "new" && stored?.publishedRevisionId != null) ||
    // The source has gone back to what is already public.
    contentHash === stored?.publishedContentHash;

  return approved
    ? { verdict: "approved", decidedAt: now, decidedBy: null, reason: null, pendingAt: null }
    : { verdict: "pending", decidedAt: null, decidedBy: null, reason: null, pendingAt: now };
}
