import { z } from "zod";
import type { Entry, Harvester, RecordFormat, Source } from "@/lib/harvesters/harvester";
import { BAD_BYTES } from "@/lib/http/decode-text";
import { type Message, message } from "@/lib/messages/message";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { withTermsInPlace } from "@/lib/model/dataset/terms";
import { RecordError, SourceError, wordsOf } from "@/lib/model/errors";
import { cleanText } from "@/lib/model/text/clean-text";
import { isUnfilled } from "@/lib/model/text/placeholders";
import { storable, type StoredTrail } from "../report";
import { mendDraft } from "./mend-draft";
import { unreadParts } from "./unread-parts";

/** PostgreSQL cannot index a much longer key. */
const MAX_IDENTIFIER_BYTES = 2000;
const MAX_RECORD_MB = 16;

/** A record that mapped to a dataset. */
interface Imported {
  kind: "dataset";
  remoteId: string;
  document: DatasetDocument;
  original: string;
  originalType: string;
  /** A sentence for each part that could not be read. */
  warnings: Message[];
}

/** What became of one entry of a listing. */
export type Item =
  | Imported
  | { kind: "unchanged" | "deleted"; remoteId: string }
  /** One that `stays`, such as the second listing of a record, says nothing about its dataset. */
  | { kind: "skipped"; remoteId?: string; reason: Message; stays?: true }
  | {
      kind: "failed";
      remoteId?: string;
      message: Message;
      field?: string;
      trace?: string;
      trail?: StoredTrail;
      pageUrl?: string;
    };

export const JSON_FORMAT: RecordFormat<unknown> = {
  mediaType: "application/json",
  write: (raw) => JSON.stringify(raw),
  read: (text) => JSON.parse(text) as unknown,
};

/** The entry's identifier in the form that is stored, if it has one that can be. */
export function identifierOf(entry: Entry<unknown>): string | undefined {
  const remoteId = cleanText(entry.remoteId == null ? undefined : String(entry.remoteId));
  if (!remoteId || remoteId.includes(BAD_BYTES) || isUnfilled(remoteId)) return undefined;
  return Buffer.byteLength(remoteId) <= MAX_IDENTIFIER_BYTES ? remoteId : undefined;
}

/** The import step for one entry. Whatever goes wrong, only this record fails. */
export function importEntry(harvester: Harvester, source: Source<unknown>, entry: Entry<unknown>): Item {
  const remoteId = identifierOf(entry);
  if ("skip" in entry) return { kind: "skipped", remoteId, reason: storable(entry.skip), stays: entry.stays };
  if ("error" in entry) return { kind: "failed", remoteId, message: storable(entry.error) };
  if (!remoteId) {
    const words = String(entry.remoteId).includes(BAD_BYTES)
      ? message("harvest.record.badBytes")
      : message("harvest.record.noIdentifier", { limit: MAX_IDENTIFIER_BYTES });
    return { kind: "failed", message: words, field: "identifier" };
  }
  if ("deleted" in entry) return { kind: "deleted", remoteId };
  if ("unchanged" in entry) return { kind: "unchanged", remoteId };

  try {
    if (!("raw" in entry)) throw new RecordError(message("harvest.record.noFetchStep"));
    const draft = harvester.toDataset(entry.raw, source, remoteId);
    if ("skip" in draft) return { kind: "skipped", remoteId, reason: storable(draft.skip) };

    const format = harvester.format ?? JSON_FORMAT;
    const original = format.write(entry.raw);
    if (original.length > MAX_RECORD_MB * 2 ** 20)
      throw new RecordError(message("harvest.record.tooLarge", { limit: MAX_RECORD_MB }));
    if (original.includes(BAD_BYTES)) throw new RecordError(message("harvest.record.badBytes"));

    const mended = mendDraft(draft, source.url);
    const document = withTermsInPlace(normaliseDataset(mended.draft));
    const warnings = unreadParts(mended, document);
    return { kind: "dataset", remoteId, document, original, originalType: format.mediaType, warnings };
  } catch (error) {
    return failure(remoteId, error);
  }
}

export function failure(remoteId: string | undefined, error: unknown): Extract<Item, { kind: "failed" }> {
  if (error instanceof RecordError) {
    return { kind: "failed", remoteId, message: storable(error.words), field: error.field };
  }
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  if (issue) {
    const field = cleanText(issue.path.filter((part) => typeof part === "string").join("."));
    return {
      kind: "failed",
      remoteId,
      message: storable(message("harvest.record.invalid", { fault: issue.message })),
      field,
    };
  }
  const trace =
    error instanceof Error && !(error instanceof SourceError) ? cleanText(error.stack) : undefined;
  return { kind: "failed", remoteId, message: storable(wordsOf(error)), trace };
}
