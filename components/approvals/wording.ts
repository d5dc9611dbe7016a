import type { Translate } from "@/lib/client/translate";
import type { DecisionAction, DecisionView, Waiting } from "@/lib/model/dataset/review";

export interface Verdict {
  action: DecisionAction;
  key: string;
}

const APPROVE: Verdict = { action: "approve", key: "a" };
const REJECT: Verdict = { action: "reject", key: "r" };

/** Withdrawing has a key of its own, so that a finger used to approving removes nothing. */
export const VERDICTS: Record<Waiting, Verdict[]> = {
  new: [APPROVE, REJECT],
  changed: [APPROVE, REJECT],
  rejected: [APPROVE],
  held: [
    { action: "confirm-withdrawal", key: "w" },
    { action: "dismiss-withdrawal", key: "d" },
  ],
};

/** How many wait in a tab. Rejected datasets wait for nobody, so they are not counted. */
export function countIn(
  counts: Record<"new" | "changed" | "held", number> | undefined,
  tab: Waiting,
): number | undefined {
  return tab === "rejected" ? undefined : counts?.[tab];
}

export function describeUndoing(
  t: Translate,
  { changed, restored }: Pick<DecisionView, "changed" | "restored">,
): string {
  if (restored === changed) return t("approvals.decision.undone");
  return t("approvals.decision.partlyUndone", { restored, changedAgain: changed - restored });
}
