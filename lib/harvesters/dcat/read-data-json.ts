import { decodeReply } from "../../http/decode-text";
import { type OpenDocument, streamText } from "../../http/open-document";
import { InvalidJson, parseJson } from "../../http/parse-json";
import { readAhead } from "../../http/read-ahead";
import { message } from "../../messages/message";
import { wordsOf } from "../../model/errors";
import { excerptOf } from "../../model/text/excerpt";
import { isUnfilled } from "../../model/text/placeholders";
import { type Entry, recordOf } from "../harvester";
import { unexpectedReply } from "../shared/failures";
import { inBatches } from "../shared/in-batches";
import {
  asList,
  asObject,
  asObjects,
  asText,
  asTexts,
  isObject,
  type JsonObject,
} from "../shared/loose-json";
import { nameApart } from "../shared/name-apart";
import { CUT_OUT, type CutRecord, parseOutline, RecordSplitter } from "../shared/split-records";

const BATCH_SIZE = 250;
const BATCH_BYTES = 4 * 2 ** 20;
const CATALOG_LISTS = ["dataset", "catalog", "datasetSeries", "service"];

/** Up to this size, one `JSON.parse` of the whole is about twice as fast as one for each record. */
const WHOLE_BYTES = 24 * 2 ** 20;

/** The title of a record that does not parse. Its distributions have titles too. */
const TITLE = /"title"\s*:\s*"(.*?)"\s*[,}]/;
const DISTRIBUTIONS = /"distribution"\s*:\s*\[.*?\]/s;

export interface RecordBatch {
  entries: Entry<JsonObject>[];
  /** The line on which an entry begins, or on which its fault lies. */
  lineOf(entry: Entry<JsonObject>): number | undefined;
}
type Batches = AsyncGenerator<RecordBatch>;

/**
 * Reads one DCAT-US document of version 1.0, 1.1 or 3. Only the last batch can be empty. A reader that
 * may stop early asks for `soon`, and gets records as they arrive whatever the size.
 */
export async function* readDataJson(document: OpenDocument, { soon = false } = {}): Batches {
  // The splitter looks for ASCII brackets, which UTF-16 does not have.
  if (/^utf-?16/i.test(document.encoding ?? "")) return yield* readInPieces(inUtf8(document));

  const { start, ended, body } = await readAhead(document.body, soon ? 0 : WHOLE_BYTES);
  const whole = ended ? parseIfSound(Buffer.concat(start), document.encoding) : undefined;
  if (whole === undefined) return yield* readInPieces(body, document.encoding);

  const catalog = catalogOf(whole);
  let lines: Map<unknown, number | undefined> | undefined;
  const lineOf = (entry: Entry<JsonObject>): number | undefined =>
    (lines ??= linesOfRecords(catalog, start)).get(recordOf(entry));
  for (const { entries } of inBatches(remainingEntries(catalog, new Set()))) yield { entries, lineOf };
}

async function* inUtf8(document: OpenDocument): AsyncGenerator<Uint8Array> {
  for await (const text of streamText(document)) yield Buffer.from(text);
}

/** `JSON.parse` keeps no positions, so the splitter finds them, and only once a record is to be reported. */
function linesOfRecords(catalog: JsonObject, chunks: Uint8Array[]): Map<unknown, number | undefined> {
  const splitter = new RecordSplitter();
  const lines = chunks.flatMap((chunk) => splitter.write(chunk).map(({ line }) => line));
  const records = asObjects(catalog.dataset);
  // With further lists of datasets in the document, the two would not pair off.
  return new Map(
    lines.length === records.length ? records.map((record, index) => [record, lines[index]]) : [],
  );
}

/** A flawed document is read again in pieces, where a bad record fails alone. */
function parseIfSound(bytes: Uint8Array, encoding: string | undefined): unknown {
  try {
    return parseJson(decodeReply(bytes, encoding));
  } catch {
    return undefined;
  }
}

async function* readInPieces(body: AsyncIterable<Uint8Array>, encoding?: string): Batches {
  const splitter = new RecordSplitter();
  const listed = new Set<string | undefined>();
  let lines = new Map<Entry<JsonObject>, number>();
  let size = 0;
  for await (const chunk of body) {
    for (const record of splitter.write(chunk)) {
      const { entry, line } = readRecord(record, encoding);
      listed.add(entry.remoteId);
      size += record.bytes.length;
      if (lines.set(entry, line).size < BATCH_SIZE && size < BATCH_BYTES) continue;
      yield batchOf(lines);
      [lines, size] = [new Map(), 0];
    }
  }
  yield batchOf(
    lines,
    remainingEntries(catalogOf(parseOutline(decodeReply(splitter.end(), encoding))), listed),
  );
}

function batchOf(
  lines: Map<Entry<JsonObject>, number>,
  others: Iterable<Entry<JsonObject>> = [],
): RecordBatch {
  return { entries: [...lines.keys(), ...others], lineOf: (entry) => lines.get(entry) };
}

function catalogOf(document: unknown): JsonObject {
  const catalog = Array.isArray(document) ? { dataset: document } : asObject(document);
  const keys = Object.keys(asObject(catalog.dataset));
  if (keys.length > 0 && keys.every((key) => /^\d{1,6}$/.test(key)))
    return { ...catalog, dataset: withHoles(asObject(catalog.dataset)) };
  if (!CATALOG_LISTS.some((name) => Array.isArray(catalog[name]))) {
    throw unexpectedReply(message("harvesters.dcat.noList"));
  }
  return catalog;
}

const LEFT_OUT = Symbol("left out");

/** DKAN 2 takes invalid datasets out of its list, which PHP then writes as an object with the numbers that are left. */
function withHoles(numbered: JsonObject): unknown[] {
  const length = Number(Object.keys(numbered).at(-1) ?? -1) + 1;
  return Array.from({ length }, (_, index) => numbered[index] ?? LEFT_OUT);
}

function readRecord(
  { bytes, line }: CutRecord,
  encoding: string | undefined,
): { entry: Entry<JsonObject>; line: number } {
  try {
    return { entry: toEntry(parseJson(decodeReply(bytes, encoding)) as JsonObject), line };
  } catch (error) {
    const text = Buffer.from(bytes).toString();
    const title = TITLE.exec(text.replace(DISTRIBUTIONS, ""))?.[1];
    if (!(error instanceof InvalidJson))
      return { entry: { error: wordsOf(error), title, excerpt: excerptOf(text) }, line };

    const words = message("harvesters.dcat.invalidRecord", { fault: error.fault });
    return { entry: { error: words, title, excerpt: error.excerpt }, line: line + (error.line ?? 1) - 1 };
  }
}

function toEntry(raw: JsonObject): Entry<JsonObject> {
  const identifier = identifiersIn(raw.identifier)[0];
  const page = asText(raw.landingPage);
  // A site may choose a template for its identifiers that some of its datasets cannot fill.
  const remoteId =
    identifier && !isUnfilled(identifier) ? identifier : (asText(raw["@id"]) ?? (identifier && page));
  if (!remoteId) return { error: message("harvesters.dcat.noIdentifier"), record: raw };
  return { remoteId, otherId: nameApart(remoteId, [raw.title, page]), raw };
}

/** Version 3 allows an object for an identifier. */
export function identifiersIn(value: unknown): string[] {
  return asList(value).flatMap(
    (item) => asText(isObject(item) ? (item.notation ?? item["@id"]) : item) ?? [],
  );
}

/** Whatever was not cut out. A series' members may have been in a `dataset` list as well. */
function* remainingEntries(
  catalog: JsonObject,
  listed: Set<string | undefined>,
): Generator<Entry<JsonObject>> {
  for (const item of asList(catalog.dataset)) {
    if (isObject(item)) {
      const entry = toEntry(item);
      listed.add(entry.remoteId);
      yield entry;
    } else if (item === LEFT_OUT) yield { error: message("harvesters.dcat.leftOut") };
    else if (item !== CUT_OUT) yield { error: message("harvesters.dcat.notAnObject"), record: item };
  }
  for (const child of asObjects(catalog.catalog)) yield* remainingEntries(child, listed);
  for (const { seriesMember, first, last, ...fields } of asObjects(catalog.datasetSeries)) {
    const series = toEntry({ ...fields, "@type": "DatasetSeries" });
    const members = [seriesMember, first, last].flatMap(asObjects).filter((member) => member.title);
    const inSeries = [{ identifier: series.remoteId, title: fields.title }];
    for (const entry of [...members.map((member) => toEntry({ inSeries, ...member })), series]) {
      if (!entry.remoteId || !listed.has(entry.remoteId)) yield entry;
      listed.add(entry.remoteId);
    }
  }
  for (const service of asList(catalog.service)) yield serviceEntry(service);
}

/** The schema asks no identifier of a service, only an endpoint. */
function serviceEntry(service: unknown): Entry<JsonObject> {
  if (!isObject(service)) return { error: message("harvesters.dcat.notAnObject"), record: service };
  const raw = { ...service, "@type": "DataService" };
  const entry = toEntry(raw);
  const [endpoint] = asTexts(service.endpointURL);
  return entry.remoteId || !endpoint ? entry : { remoteId: endpoint, raw };
}
