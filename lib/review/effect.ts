import { z } from "zod";
import type { Transaction } from "@/lib/db";

/** What was asked for, as `Decision.request` keeps it. */
export const DecisionRequest = z.object({
  /** What arrived or was decided later is passed over. */
  asOf: z.number(),
  reason: z.string().nullable(),
  /** The decider meant rejected datasets too, and not only those that wait. */
  overturns: z.boolean().default(false),
});
export type DecisionRequest = z.infer<typeof DecisionRequest>;

export interface Terms extends DecisionRequest {
  decisionId: string;
  decidedBy: string;
  decidedAt: Date;
}

/** A time in what a decision stored, where format 1 had milliseconds. */
export const StoredTime = z.coerce.date().nullable();

export interface UndoPlan {
  /** The datasets that are still as the decision left them. */
  keys: number[];
  carryOut(): Promise<void>;
}

/** What one kind of decision does to a batch of datasets. `Before` is what it takes to undo that for one. */
export interface Effect<Before extends { key: number } = { key: number }> {
  Before: z.ZodType<Before>;
  /** Returns an item for each dataset that it changed. */
  apply(tx: Transaction, keys: number[], terms: Terms): Promise<Before[]>;
  planUndo(tx: Transaction, befores: Before[], terms: Terms): Promise<UndoPlan>;
}
