import { z } from "zod";
import type { Entry, GatherContext, Harvester, RecordFormat } from "@/lib/harvesters/harvester";
import { cleanText, truncate } from "@/lib/model/clean-text";
import type { DatasetDocument } from "@/lib/model/dataset";
import { messageOf, RecordError, SourceError } from "@/lib/model/errors";
import { normaliseDataset } from "@/lib/model/normalise-dataset";

/** PostgreSQL cannot index a much longer key. */
const MAX_IDENTIFIER_BYTES = 2000;
const MAX_RECORD_MB = 16;

/** A record that mapped to a dataset. Most are unchanged, so its original is written out only on demand. */
class Imported {
  readonly kind = "dataset";
  readonly originalType: string;
  readonly #raw: unknown;
  readonly #format: RecordFormat<unknown>;

  constructor(
    readonly remoteId: string,
    readonly document: DatasetDocument,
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
    throw new RecordError(`The record is larger than the limit of ${MAX_RECORD_MB} MB.`);
  }
}

/** What became of one entry of a listing. */
export type Item =
  | Imported
  | { kind: "unchanged" | "deleted"; remoteId: string }
  /** `repeated` marks the second listing of a record, which says nothing about the first. */
  | { kind: "skipped"; remoteId?: string; reason: string; repeated?: true }
  | { kind: "failed"; remoteId?: string; message: string; field?: string; trace?: string };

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
export function importEntry(
  harvester: Harvester,
  context: GatherContext<unknown>,
  entry: Entry<unknown>,
): Item {
  const remoteId = identifierOf(entry);
  if ("skip" in entry) return { kind: "skipped", remoteId, reason: sentence(entry.skip) };
  if ("error" in entry) return { kind: "failed", remoteId, message: sentence(entry.error) };
  if (!remoteId) {
    const message = `The record has no identifier, or one of over ${MAX_IDENTIFIER_BYTES} bytes. Give it one at the source.`;
    return { kind: "failed", message, field: "identifier" };
  }
  if ("deleted" in entry) return { kind: "deleted", remoteId };
  if ("unchanged" in entry) return { kind: "unchanged", remoteId };

  try {
    if (!("raw" in entry)) throw new RecordError("The harvester named this record but has no fetch step.");
    const draft = harvester.toDataset(entry.raw, context, remoteId);
    if ("skip" in draft) return { kind: "skipped", remoteId, reason: sentence(draft.skip) };

    return new Imported(remoteId, normaliseDataset(draft), entry.raw, harvester.format ?? JSON_FORMAT);
  } catch (error) {
    return failure(remoteId, error);
  }
}

export function failure(remoteId: string | undefined, error: unknown): Extract<Item, { kind: "failed" }> {
  if (error instanceof RecordError) {
    return { kind: "failed", remoteId, message: sentence(error.message), field: error.field };
  }
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  if (issue) {
    const field = cleanText(issue.path.filter((part) => typeof part === "string").join("."));
    return {
      kind: "failed",
      remoteId,
      message: sentence(`${issue.message}. Correct it at the source.`),
      field,
    };
  }
  const trace =
    error instanceof Error && !(error instanceof SourceError) ? cleanText(error.stack) : undefined;
  return { kind: "failed", remoteId, message: sentence(messageOf(error)), trace };
}

export function sentence(text: string): string {
  return truncate(cleanText(text) ?? "No reason was given.", 600);
}
