import { z } from "zod";
import type { FailedRecord, Json, ListingEnd } from "@/lib/harvesters/harvester";
import type { Validators } from "@/lib/http/types";
import type { Problem } from "@/lib/jobs/end-job";
import { StoredMessage } from "@/lib/messages/stored";
import { REMEDIES } from "@/lib/model/errors";
import type { Position } from "../listing/read-pass";

/** Committed with each page: all that a later attempt needs in order to carry on. */
export interface Checkpoint {
  /** Fixed by the first attempt, so that every attempt asks the source the same question. */
  plan: { since?: string; validators?: Validators; failed?: FailedRecord[] };
  /** When the listing began, by the source's clock once it has shown it. */
  began: string;
  beganBySource?: boolean;
  pages: number;
  position?: Position;
  /** Checksums of the records that failed without an identifier. */
  unnamed?: number[];
  /** There were more of those than are noted, so any absent dataset might be one. */
  unidentified?: boolean;
  /** A listing of changes was followed by one of identifiers. */
  namedAll?: boolean;
  /** The records that have failed, up to as many as are worth asking for one by one. */
  failed?: FailedRecord[];
  /** Set once the listing is over and only withdrawals are left. */
  outcome?: { end?: ListingEnd; problem?: Problem };
  /** Decided once, since the share that is missing shrinks as it is withdrawn. */
  hold?: boolean;
}

/** A hint that a plug-in gave in another shape is done without, which costs no more than a longer listing. */
const hint = <Value>(schema: z.ZodType<Value>) => schema.optional().catch(undefined);

export const StoredJson: z.ZodType<Json> = z.json();

export const StoredValidators: z.ZodType<Validators> = z.object({
  etag: hint(z.string()),
  lastModified: hint(z.string()),
});

export const FailedRecords: z.ZodType<FailedRecord[]> = z.array(
  z.object({ remoteId: z.string(), pageUrl: hint(z.string()) }),
);

const StoredGap = z.object({
  part: z.string(),
  reason: StoredMessage,
  remedy: z.enum(REMEDIES).catch("retry"),
});

const learned = {
  gaps: z.array(StoredGap).optional(),
  validators: hint(StoredValidators),
  memory: StoredJson.optional(),
};

const StoredEnd = z.union([
  z.object({ coverage: z.enum(["complete", "changes", "not-modified"]), ...learned }),
  z.object({ coverage: z.enum(["unproven", "incomplete"]), reason: StoredMessage, ...learned }),
]);

const StoredProblem = z.object({
  error: StoredMessage,
  errorCode: z.coerce.string(),
  remedy: z.enum(REMEDIES).catch("retry"),
  trace: z.string().optional(),
});

export const Checkpoint: z.ZodType<Checkpoint> = z.object({
  plan: z.object({
    since: z.string().optional(),
    validators: hint(StoredValidators),
    failed: FailedRecords.optional(),
  }),
  began: z.string(),
  beganBySource: z.boolean().optional(),
  pages: z.number(),
  position: z
    .object({
      cursor: StoredJson,
      tally: z.object({ identified: z.number(), anonymous: z.number() }),
      total: hint(z.number()),
      passed: z.object({ records: z.number(), pages: z.number() }).optional(),
    })
    .optional(),
  unnamed: z.array(z.number()).optional(),
  unidentified: z.boolean().optional(),
  namedAll: z.boolean().optional(),
  failed: FailedRecords.optional(),
  outcome: z.object({ end: StoredEnd.optional(), problem: StoredProblem.optional() }).optional(),
  hold: z.boolean().optional(),
});
