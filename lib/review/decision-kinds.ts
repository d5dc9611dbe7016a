import type { Rows } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { type Message, message } from "@/lib/messages/message";
import { DecisionAction } from "@/lib/model/dataset/review";
import { DecisionRequest, type Effect, type Terms } from "./effect";
import { endingHolds } from "./holds";
import { givingVerdicts } from "./verdicts";

const KINDS = {
  approve: { effect: givingVerdicts("approved"), name: "approve" },
  reject: { effect: givingVerdicts("rejected"), name: "reject" },
  "confirm-withdrawal": { effect: endingHolds("confirmed"), name: "confirmWithdrawal" },
  "dismiss-withdrawal": { effect: endingHolds("dismissed"), name: "dismissWithdrawal" },
} as const satisfies Record<DecisionAction, { effect: Effect; name: string }>;

export const effectOf = ({ action }: Rows.Decision): Effect => KINDS[DecisionAction.parse(action)].effect;

export function termsOf({ id, request, decidedBy, createdAt }: Rows.Decision): Terms {
  return { ...parseJsonColumn(DecisionRequest, request), decisionId: id, decidedBy, decidedAt: createdAt };
}

/** The audit log's words for what a decision, or else its undoing, has changed so far. */
export function summarise(decision: Rows.Decision): Message {
  const { name } = KINDS[DecisionAction.parse(decision.action)];
  if (decision.undoneAt) return message(`review.undid.${name}`, { count: decision.restored });
  const action = message(`review.did.${name}`, { count: decision.changed });
  const { reason } = termsOf(decision);
  return reason ? message("catalog.withReason", { action, reason }) : action;
}
