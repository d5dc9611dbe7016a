import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Words } from "@/lib/harvesters/harvester";
import { asMessage, type Message, message, verbatim } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { StoredMessage } from "@/lib/messages/stored";
import { mapTexts } from "@/lib/messages/wording";
import { type FaultCount, JobReport, RecordTrail } from "@/lib/model/job/job";
import { cleanText, truncate } from "@/lib/model/text/clean-text";

export const RECORDS_PER_FAULT = 5;
const LONGEST_TEXT = 600;

const StoredTrail = RecordTrail.extend({ place: StoredMessage.nullable() });
export type StoredTrail = z.infer<typeof StoredTrail>;

const StoredReason = z.object({ reason: StoredMessage, count: z.number() });
const StoredFault = StoredReason.extend({ records: z.array(StoredTrail) });
export type StoredFault = z.infer<typeof StoredFault>;

/** A job's report as its row holds it, before it is put into words. */
export const StoredReport = JobReport.extend({
  doubt: StoredMessage.optional(),
  skipReasons: z.array(StoredReason).default(() => []),
  warnings: z.array(StoredFault).default(() => []),
  log: z.array(z.object({ at: z.string(), message: StoredMessage })).default(() => []),
});
export type StoredReport = z.infer<typeof StoredReport>;

/** Makes what a source or a plug-in said short and clean enough to store. */
export function storable(words: Words): Message {
  const said = asMessage(words);
  const clean = mapTexts(said, (text) => truncate(cleanText(text) ?? "", LONGEST_TEXT));
  return isDeepStrictEqual(clean, verbatim("")) ? message("harvest.noReason") : clean;
}

export function findReason<Group extends { reason: Message }>(
  groups: Group[],
  reason: Message,
): Group | undefined {
  return groups.find(
    (group) => group.reason.code === reason.code && isDeepStrictEqual(group.reason.params, reason.params),
  );
}

/** Counts a record under its fault, and keeps it as an example if it is among the first. */
export function countFault(faults: StoredFault[], reason: Message, trail: () => StoredTrail): void {
  let fault = findReason(faults, reason);
  if (!fault) faults.push((fault = { reason, count: 0, records: [] }));
  if (++fault.count <= RECORDS_PER_FAULT) fault.records.push(trail());
}

export function sayFault({ reason, count, records }: StoredFault): FaultCount {
  return {
    reason: say(reason),
    count,
    records: records.map((record) => ({ ...record, place: record.place && say(record.place) })),
  };
}

export function sayReport({ doubt, skipReasons, warnings, log, ...figures }: StoredReport): JobReport {
  return {
    ...figures,
    doubt: doubt && say(doubt),
    skipReasons: skipReasons.map(({ reason, count }) => ({ reason: say(reason), count })),
    warnings: warnings.map(sayFault),
    log: log.map((line) => ({ ...line, message: say(line.message) })),
  };
}
