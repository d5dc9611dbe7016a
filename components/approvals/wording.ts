import { plural } from "@/lib/client/format";
import type { DecisionAction, Waiting } from "@/lib/model/review";

export interface Verdict {
  action: DecisionAction;
  key: string;
  label: string;
}

const APPROVE: Verdict = { action: "approve", key: "a", label: "Approve" };
const REJECT: Verdict = { action: "reject", key: "r", label: "Reject" };

/** Withdrawing has a key of its own, so that a finger used to approving removes nothing. */
export const VERDICTS: Record<Waiting, Verdict[]> = {
  new: [APPROVE, REJECT],
  changed: [APPROVE, REJECT],
  held: [
    { action: "confirm-withdrawal", key: "w", label: "Confirm withdrawal" },
    { action: "dismiss-withdrawal", key: "d", label: "Dismiss" },
  ],
};

export const OUTCOMES: Record<DecisionAction, { doing: string; done: string; effect: string }> = {
  approve: { doing: "Approving", done: "Approved", effect: "Visitors will see what you approve." },
  reject: {
    doing: "Rejecting",
    done: "Rejected",
    effect:
      "A record stays rejected until it changes at its source. A version that was approved earlier stays public.",
  },
  "confirm-withdrawal": {
    doing: "Withdrawing",
    done: "Withdrew",
    effect: "They will leave search, the feeds and the datastore.",
  },
  "dismiss-withdrawal": { doing: "Keeping", done: "Kept", effect: "They stay in the catalog." },
};

export function datasets(count: number): string {
  return plural(count, "dataset");
}
