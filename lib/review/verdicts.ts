import { z } from "zod";
import { changeDatasets, lockDatasets, type StateChange } from "@/lib/catalog/dataset-state";
import { isLive } from "@/lib/catalog/dataset-status";
import { type Judgement, judgementOf, recordVerdicts } from "@/lib/catalog/judge-revision";
import type { Transaction } from "@/lib/db";
import { type Effect, StoredTime, type Terms, type UndoPlan } from "./effect";

/** What one dataset looked like before a verdict. */
const BeforeVerdict = z.object({
  key: z.number(),
  latestRevisionId: z.number(),
  publishedRevisionId: z.number().nullable(),
  pendingAt: StoredTime,
  verdict: z.string(),
  decidedAt: StoredTime,
  decidedBy: z.string().nullable(),
  reason: z.string().nullable(),
  decisionId: z.string().nullable().default(null),
});
type BeforeVerdict = z.infer<typeof BeforeVerdict>;

export const givingVerdicts = (verdict: "approved" | "rejected"): Effect<BeforeVerdict> => ({
  Before: BeforeVerdict,
  apply: (tx, keys, terms) => giveVerdicts(tx, keys, { ...terms, verdict }),
  planUndo: (tx, befores, terms) => planRevocation(tx, befores, { ...terms, verdict }),
});

const judgedRevisions = (tx: Transaction) =>
  tx.query
    .selectFrom("Revision")
    .select(["id", "datasetKey", "createdAt", "verdict", "decidedAt", "decidedBy", "reason", "decisionId"]);

/** Gives a verdict on each dataset's latest revision, unless that arrived or was judged after `asOf`. */
async function giveVerdicts(
  tx: Transaction,
  keys: number[],
  given: Terms & Judgement,
): Promise<BeforeVerdict[]> {
  const isLater = (time: Date | null): boolean => time !== null && time.getTime() > given.asOf;
  const states = await lockDatasets(tx, keys);
  const rows = await judgedRevisions(tx)
    .where(
      "id",
      "in",
      states.map((state) => state.latestRevisionId),
    )
    .execute();
  const revisions = new Map(rows.map((row) => [row.id, row]));

  const befores: BeforeVerdict[] = [];
  const changes: StateChange[] = [];
  for (const before of states) {
    const revision = revisions.get(before.latestRevisionId);
    if (!revision || !isLive(before) || isLater(before.pendingAt ?? revision.createdAt)) continue;
    // An administrator may think better of a rejection. What is public is taken down, not rejected.
    if (revision.verdict === given.verdict || revision.verdict === "approved") continue;
    if (revision.verdict === "rejected" && (!given.overturns || isLater(revision.decidedAt))) continue;

    const { key, latestRevisionId, publishedRevisionId, pendingAt } = before;
    befores.push({ key, latestRevisionId, publishedRevisionId, pendingAt, ...judgementOf(revision) });
    const published = given.verdict === "approved" ? latestRevisionId : publishedRevisionId;
    changes.push({ before, set: { pendingAt: null, publishedRevisionId: published } });
  }

  await recordVerdicts(
    tx,
    befores.map((before) => ({ ...given, id: before.latestRevisionId })),
  );
  await changeDatasets(tx, changes);
  return befores;
}

function bears(revision: Judgement, given: Judgement): boolean {
  if (revision.verdict !== given.verdict) return false;
  if (revision.decisionId) return revision.decisionId === given.decisionId;
  // Format 1 did not name the decision, which is then known by who made it and when.
  return (
    revision.decidedBy === given.decidedBy && revision.decidedAt?.getTime() === given.decidedAt?.getTime()
  );
}

/** Takes verdicts back, except where the record has changed or been judged again since. */
async function planRevocation(
  tx: Transaction,
  befores: BeforeVerdict[],
  given: Judgement,
): Promise<UndoPlan> {
  const keys = befores.map((before) => before.key);
  const states = new Map((await lockDatasets(tx, keys)).map((state) => [state.key, state]));
  const revisions = await judgedRevisions(tx).where("datasetKey", "in", keys).execute();
  // Later revisions that changed only a date carry the same verdict, and lose it too.
  const covered = revisions.filter((revision) => bears(revision, given));

  const restored: (Judgement & { id: number })[] = [];
  const changes: StateChange[] = [];
  for (const was of befores) {
    const before = states.get(was.key);
    const ids = covered.filter((revision) => revision.datasetKey === was.key).map((revision) => revision.id);
    if (before?.takenDownAt !== null) continue;
    if (!ids.includes(before.latestRevisionId) && !ids.includes(before.publishedRevisionId ?? 0)) continue;
    restored.push(...ids.map((id) => ({ ...was, id })));
    // It waits from now, since a list that was loaded meanwhile did not show it.
    const pendingAt = ids.includes(before.latestRevisionId) ? was.pendingAt && new Date() : before.pendingAt;
    const { publishedRevisionId } = ids.includes(before.publishedRevisionId ?? 0) ? was : before;
    const stillApproved = revisions.some(
      ({ id, verdict }) => id === publishedRevisionId && verdict === "approved",
    );
    changes.push({
      before,
      set: { publishedRevisionId: stillApproved ? publishedRevisionId : null, pendingAt },
    });
  }
  return {
    keys: changes.map(({ before }) => before.key),
    async carryOut() {
      await recordVerdicts(tx, restored);
      await changeDatasets(tx, changes);
    },
  };
}
