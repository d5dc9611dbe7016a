import type { z } from "zod";
import type { HttpClient, Validators } from "../http/types";
import { type Message, message } from "../messages/message";
import type { DatasetDraft } from "../model/dataset/dataset";
import { type Remedy, SourceError } from "../model/errors";
import type { ProtocolGroup } from "../model/repository/discovery";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json | undefined };

/** Something to tell a person. A plug-in gives plain text, which is shown as it is. */
export type Words = string | Message;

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
  /** The identifiers of records that failed in the last run. Absent when everything is wanted. */
  failed?: ReadonlySet<string>;
  /** The cursor of the last stored page, when an interrupted run resumes. */
  cursor?: Cursor;
  /** What the last clean run asked to remember, until the URL or options change. */
  memory?: Json;
  /** Set when the reader will stop after about this many records, so small pages are quicker. */
  sampleSize?: number;
  /** Aborts when the run is stopped. `http` obeys it, so only long work between requests needs it. */
  signal?: AbortSignal;
}

/** One line of a source's listing. */
export type Entry<Raw> = Whereabouts &
  (
    | { remoteId: string; raw: Raw }
    /** Only named so far: `fetch` will be given `ref`. A regular run does not fetch it again until its `stamp` differs. */
    | { remoteId: string; ref: string; stamp?: string }
    /** The source's own deletion notice. */
    | { remoteId: string; deleted: true }
    /** Still there, and the source says that it has not changed after `since`. */
    | { remoteId: string; unchanged: true }
    /** Not a dataset. A stored dataset with this identifier is withdrawn, unless it `stays`. */
    | { remoteId?: string; skip: Words; stays?: true }
    /** Listed but unreadable. With no identifier, it may be any dataset that goes missing as it appears. */
    | Unreadable
  );

export interface Whereabouts {
  /**
   * Where a source lets two records have one identifier: a name that is this one's alone, such as its IRI or
   * its file. It tells who has the identifier, and the other record is known by it.
   */
  otherId?: string;
  /** The folder or branch that holds it, as a path that ends in a slash. The top is "". */
  part?: string;
}

/** A part of a source that could not be read. Datasets that were last listed in or below it are kept. */
export interface Gap {
  part: string;
  /** It names the part. */
  reason: Words;
  remedy: Remedy;
}

export interface Unreadable {
  remoteId?: string;
  error: Words;
  /** Whatever was listed. The report takes a title and an excerpt from it. */
  record?: unknown;
  /** For a record that could not even be parsed. */
  title?: string;
  excerpt?: string;
}

/** What the source sent for an entry, whether or not it could be read. */
export function recordOf(entry: Entry<unknown>): unknown {
  return "raw" in entry ? entry.raw : "record" in entry ? entry.record : undefined;
}

export interface Page<Raw, Cursor = Json> {
  entries: Entry<Raw>[];
  /** Resumes the listing after this page. Without one, an interrupted listing starts again. */
  cursor?: Cursor;
  /** How many entries the source says the whole listing has. Falling short of the last one is an error. */
  total?: number;
  /** In place of `total`, for progress alone, where the harvester has counted what it was sent. */
  expected?: number;
  /** It goes over earlier pages again, so an entry that they had is passed over and is no repeat. */
  overlaps?: boolean;
  /** The source's clock. The first one given sets the next watermark. */
  sourceTime?: Date;
  /** Where one of its entries stands, such as "line 12". By default it is the page's number, counted by cursors. */
  placeOf?(entry: Entry<Raw>): Words | undefined;
  /** Comes back to `reread` with each of its records that fails. */
  url?: string;
  /** Shown with a preview of this page: how a sample may differ from what a harvest reads. */
  caveat?: Words;
}

export interface FailedRecord {
  remoteId: string;
  /** The `url` of the page that listed it. */
  pageUrl?: string;
}

/** How a listing ended. Only "complete" lets a dataset be withdrawn for being absent. */
export type ListingEnd = (
  | { coverage: "complete" }
  /** Everything that changed after `since`. `wholeTotal` is the `total` that a listing of everything would have. */
  | { coverage: "changes"; wholeTotal?: number }
  /** The source answered 304 to `validators`. */
  | { coverage: "not-modified" }
  /** Nothing went wrong, but a record may have slipped between pages, as when offsets shift. */
  | { coverage: "unproven"; reason: Words }
  /** Part of the source could not be read. */
  | { coverage: "incomplete"; reason: Words }
) & { gaps?: Gap[]; validators?: Validators; memory?: Json };

/** How a record is stored as its original, and read back for a re-import. */
export interface RecordFormat<Raw> {
  mediaType: string;
  /** Must give the same text for an unchanged record. */
  write(raw: Raw): string;
  read(text: string): Raw;
}

/**
 * Members, elements and "@" attributes that change while the dataset does not. A text is a name or the end of a
 * path, as in "tags/id". A pattern is tried on each name.
 */
export type Noise = readonly (string | RegExp)[];

/** The record is not a dataset at this protocol's grain. Records are counted by this reason. */
export interface Skip {
  skip: Words;
}

export interface Candidate {
  url: string;
  /** From 0 to 1: how sure it is that this endpoint speaks the protocol. */
  confidence: number;
  title?: string;
  /** Suggested options. */
  options?: Record<string, Json>;
  /** A sentence for whoever is choosing. */
  note?: Words;
}

export interface DetectContext {
  /** What was pasted: a home page or any endpoint, perhaps with a query. */
  url: URL;
  /** The start of what that address answered, if it did, for the clues in a site's own HTML. */
  page?: string;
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
    /** Where the form lists it. */
    group?: ProtocolGroup;
    /** Products and sites that speak it, by the names that publishers know. */
    knownAs?: string[];
  };
  /** An object whose fields all have defaults. Their `title` and `description` metadata draw the form. */
  options: z.ZodType<Options>;
  /** Why this source may not be registered, such as a host that many share with no scope. It contacts nobody. */
  refuse?(source: Source<Options>): Words | undefined;
  gather(context: GatherContext<Options, Cursor>): AsyncGenerator<Page<Raw, Cursor>, ListingEnd>;
  /** Its cursors may be offsets, so a paged listing is read a second time before anything is withdrawn for absence. */
  pagesCanShift?: boolean;
  /** Reads a record that `gather` only named. Calls overlap, and a throw fails that record alone. */
  fetch?(ref: string, context: GatherContext<Options, Cursor>): Promise<Raw>;
  /**
   * Reads the records that failed in the last run and that a listing of changes did not name. One that it leaves
   * out is gone. Without this or `listsFailed`, every run after a failure lists everything.
   */
  reread?(records: FailedRecord[], context: GatherContext<Options, Cursor>): AsyncIterable<Page<Raw, never>>;
  /**
   * Names every record as `unchanged` or `deleted`, where that is much lighter than `gather`. It finds what a
   * listing of changes misses, which `reread` then reads. It throws if this source cannot do it.
   */
  listIdentifiers?(context: GatherContext<Options, Cursor>): AsyncGenerator<Page<never, Json>, ListingEnd>;
  /** Asks for a dataset that a complete listing lacks, before it is withdrawn. An entry for it keeps it. */
  recheck?(remoteId: string, context: GatherContext<Options, Cursor>): Promise<Entry<Raw> | undefined>;
  /** Every listing names every record, and calls none of `failed` unchanged. */
  listsFailed?: boolean;
  /** The import step. It is pure, so it can run again on a stored original. A throw fails one record. */
  toDataset(raw: Raw, source: Source<NoInfer<Options>>, remoteId: string): DatasetDraft | Skip;
  /** Defaults to JSON. */
  format?: RecordFormat<Raw>;
  /** Adds to the counters and times that are noise in every protocol. A change in it alone makes no revision. */
  noise?: Noise;
  /** Cuts a record down to what format 1 kept of it, where more is kept now. */
  asInFormat1?(raw: Raw): Raw;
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

  constructor(words: Words = message("harvesters.cursorExpired")) {
    super("cursor-expired", words);
  }
}
