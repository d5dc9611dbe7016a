import { z } from "zod";
import type { Entry, Harvester, RecordFormat, Source } from "@/lib/harvesters/harvester";
import { type Message, message } from "@/lib/messages/message";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { withTermsInPlace } from "@/lib/model/dataset/terms";
import { RecordError, SourceError, wordsOf } from "@/lib/model/errors";
import { cleanText } from "@/lib/model/text/clean-text";
import { storable, type StoredTrail } from "../report";
import { unreadParts } from "./unread-parts";

/** PostgreSQL cannot index a much longer key. */
const MAX_IDENTIFIER_BYTES = 2000;
const MAX_RECORD_MB = 16;

/** A record that mapped to a dataset. A preview needs no original, so that is written out on demand. */
class Imported {
  readonly kind = "dataset";
  readonly originalType: string;
  readonly #raw: unknown;
  readonly #format: RecordFormat<unknown>;

  constructor(
    readonly remoteId: string,
    readonly document: DatasetDocument,
    /** A sentence for each part that could not be read. */
    readonly warnings: Message[],
    raw: unknown,
    format: RecordFormat<unknown>,
  ) {
    this.originalType = format.mediaType;
    this.#raw = raw;
    this.#format = format;
  }

  get original(): string {
    const text = this.#format.write(this.#raw);
    if (text.length <= MAX_RECORD_MB * 2 ** 20) return text;
    throw new RecordError(message("harvest.record.tooLarge", { limit: MAX_RECORD_MB }));
  }
}

/** What became of one entry of a listing. */
export type Item =
  | Imported
  | { kind: "unchanged" | "deleted"; remoteId: string }
  /** `repeated` marks the second listing of a record, which says nothing about the first. */
  | { kind: "skipped"; remoteId?: string; reason: Message; repeated?: true }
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
  return remoteId && Buffer.byteLength(remoteId) <= MAX_IDENTIFIER_BYTES ? remoteId : undefined;
}

/** The import step for one entry. Whatever goes wrong, only this record fails. */
export function importEntry(harvester: Harvester, source: Source<unknown>, entry: Entry<unknown>): Item {
  const remoteId = identifierOf(entry);
  if ("skip" in entry) return { kind: "skipped", remoteId, reason: storable(entry.skip) };
  if ("error" in entry) return { kind: "failed", remoteId, message: storable(entry.error) };
  if (!remoteId) {
    const words = message("harvest.record.noIdentifier", { limit: MAX_IDENTIFIER_BYTES });
    return { kind: "failed", message: words, field: "identifier" };
  }
  if ("deleted" in entry) return { kind: "deleted", remoteId };
  if ("unchanged" in entry) return { kind: "unchanged", remoteId };

  try {
    if (!("raw" in entry)) throw new RecordError(message("harvest.record.noFetchStep"));
    const draft = harvester.toDataset(entry.raw, source, remoteId);
    if ("skip" in draft) return { kind: "skipped", remoteId, reason: storable(draft.skip) };

    const document = withTermsInPlace(normaliseDataset(draft));
    return new Imported(
      remoteId,
      document,
      unreadParts(draft, document),
      entry.raw,
      harvester.format ?? JSON_FORMAT,
    );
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
