import type { z } from "zod";
import type { HttpClient, Validators } from "../http/types";
import type { DatasetDraft } from "../model/dataset";
import { SourceError } from "../model/errors";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json | undefined };

export interface Source<Options> {
  url: string;
  options: Options;
}

export interface GatherContext<Options, Cursor = Json> extends Source<Options> {
  http: HttpClient;
  /** List only what changed after this, if the protocol can. Absent when everything is wanted. */
  since?: Date;
  /** From the last clean run, for a conditional GET. Absent when everything is wanted. */
  validators?: Validators;
  /** The cursor of the last stored page, when an interrupted run resumes. */
  cursor?: Cursor;
  /** What the last clean run asked to remember, until the URL or options change. */
  memory?: Json;
  /** Set when the reader will stop after about this many records, so small pages are quicker. */
  sampleSize?: number;
}

/** One line of a source's listing. */
export type Entry<Raw> =
  | { remoteId: string; raw: Raw }
  /** Only named so far: `fetch` will be given `ref`. */
  | { remoteId: string; ref: string }
  /** The source's own deletion notice. */
  | { remoteId: string; deleted: true }
  /** Still there, and the source says that it has not changed after `since`. */
  | { remoteId: string; unchanged: true }
  | { remoteId?: string; skip: string }
  /** Listed but unreadable. With no identifier, nothing can be withdrawn by absence in this run. */
  | { remoteId?: string; error: string };

export interface Page<Raw, Cursor = Json> {
  entries: Entry<Raw>[];
  /** Resumes the listing after this page. Without one, an interrupted listing starts again. */
  cursor?: Cursor;
  /** How many entries the source says the whole listing has. Falling short of the last one is an error. */
  total?: number;
  /** The source's clock. The first one given sets the next watermark. */
  sourceTime?: Date;
}

/** How a listing ended. Only "complete" lets a dataset be withdrawn for being absent. */
export type ListingEnd = (
  | { coverage: "complete" }
  /** Everything that changed after `since`. */
  | { coverage: "changes" }
  /** The source answered 304 to `validators`. */
  | { coverage: "not-modified" }
  /** Nothing went wrong, but a record may have slipped between pages, as when offsets shift. */
  | { coverage: "unproven"; reason: string }
  /** Part of the source could not be read. */
  | { coverage: "incomplete"; reason: string }
) & { validators?: Validators; memory?: Json };

/** How a record is stored as its original, and read back for a re-import. */
export interface RecordFormat<Raw> {
  mediaType: string;
  /** Must give the same text for an unchanged record. */
  write(raw: Raw): string;
  read(text: string): Raw;
}

/** The record is not a dataset at this protocol's grain. Records are counted by this reason. */
export interface Skip {
  skip: string;
}

export interface Candidate {
  url: string;
  /** From 0 to 1: how sure it is that this endpoint speaks the protocol. */
  confidence: number;
  title?: string;
  /** Suggested options. */
  options?: Record<string, Json>;
  /** A sentence for whoever is choosing. */
  note?: string;
}

export interface DetectContext {
  /** What was pasted: a home page or any endpoint, perhaps with a query. */
  url: URL;
  /** Gives up quickly, and asks for each URL only once across all harvesters. */
  http: HttpClient;
}

/** A protocol. It knows nothing of the database: the runner stores, counts, limits and cancels. */
export interface Harvester<Options = unknown, Raw = unknown, Cursor = Json> {
  info: {
    id: string;
    title: string;
    /** A sentence that says what counts as one dataset. */
    description: string;
    exampleUrl?: string;
  };
  /** An object whose fields all have defaults. Their `title` and `description` metadata draw the form. */
  options: z.ZodType<Options>;
  gather(context: GatherContext<Options, Cursor>): AsyncGenerator<Page<Raw, Cursor>, ListingEnd>;
  /** Its cursors may be offsets, so a paged listing is read a second time before anything is withdrawn for absence. */
  pagesCanShift?: boolean;
  /** Reads a record that `gather` only named. Calls overlap, and a throw fails that record alone. */
  fetch?(ref: string, context: GatherContext<Options, Cursor>): Promise<Raw>;
  /** The import step. It is pure, so it can run again on a stored original. A throw fails one record. */
  toDataset(raw: Raw, source: Source<NoInfer<Options>>, remoteId: string): DatasetDraft | Skip;
  /** Defaults to JSON. */
  format?: RecordFormat<Raw>;
  /** Where the source shows this record. */
  originalUrl?(remoteId: string, source: Source<Options>): string | undefined;
  detect?(context: DetectContext): Promise<Candidate[]>;
}

/** Checks a harvester's parts against each other, then lets it stand in a list with the others. */
export function defineHarvester<Options, Raw, Cursor = Json>(
  harvester: Harvester<Options, Raw, Cursor>,
): Harvester {
  return harvester as unknown as Harvester;
}

/** Thrown by `gather` when the source no longer honours a cursor. The runner starts the listing again. */
export class CursorExpired extends SourceError {
  /** A plug-in throws the package's copy of this class, not the one bundled into the portal. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof SourceError && value.code === "cursor-expired";
  }

  constructor(message = "The source no longer accepts its own paging token.") {
    super("cursor-expired", message);
  }
}
