import { decodeText } from "../../http/decode-text";
import { parseJson } from "../../http/parse-json";
import { messageOf, SourceError } from "../../model/errors";
import type { Entry } from "../harvester";
import { type OpenDocument, readText } from "../rdf/document";
import { inBatches } from "../shared/in-batches";
import { asList, asObject, asObjects, asText, isObject, type JsonObject } from "../shared/loose-json";
import { readAhead } from "../shared/read-ahead";
import { CUT_OUT, RecordSplitter } from "./split-records";

const BATCH_SIZE = 250;
const BATCH_BYTES = 4 * 2 ** 20;
const CATALOG_LISTS = ["dataset", "catalog", "datasetSeries", "service"];

/** Up to this size, one `JSON.parse` of the whole is about twice as fast as one for each record. */
const WHOLE_BYTES = 24 * 2 ** 20;

type Batches = AsyncGenerator<Entry<JsonObject>[]>;

/**
 * Reads one DCAT-US document of version 1.0, 1.1 or 3. Only the last batch can be empty. A reader that
 * may stop early asks for `soon`, and gets records as they arrive whatever the size.
 */
export async function* readDataJson(document: OpenDocument, { soon = false } = {}): Batches {
  // The splitter looks for ASCII brackets, which UTF-16 does not have.
  if (/^utf-?16/i.test(document.encoding ?? ""))
    return yield* readInPieces([Buffer.from(await readText(document))]);

  const { start, ended, body } = await readAhead(document.body, soon ? 0 : WHOLE_BYTES);
  const whole = ended ? parseIfSound(Buffer.concat(start), document.encoding) : undefined;
  if (whole === undefined) return yield* readInPieces(body, document.encoding);
  for (const { entries } of inBatches(remainingEntries(catalogOf(whole), new Set()))) yield entries;
}

/** A flawed document is read again in pieces, where a bad record fails alone. */
function parseIfSound(bytes: Uint8Array, encoding: string | undefined): unknown {
  try {
    return parseJson(decodeText(bytes, encoding));
  } catch {
    return undefined;
  }
}

async function* readInPieces(body: AsyncIterable<Uint8Array> | Uint8Array[], encoding?: string): Batches {
  const splitter = new RecordSplitter();
  const listed = new Set<string | undefined>();
  let batch: Entry<JsonObject>[] = [];
  let size = 0;
  for await (const chunk of body) {
    for (const bytes of splitter.write(chunk)) {
      const entry = readRecord(bytes, encoding);
      listed.add(entry.remoteId);
      size += bytes.length;
      if (batch.push(entry) < BATCH_SIZE && size < BATCH_BYTES) continue;
      yield batch;
      [batch, size] = [[], 0];
    }
  }

  const outline = parseJson(decodeText(splitter.end(), encoding));
  yield [...batch, ...remainingEntries(catalogOf(outline), listed)];
}

function catalogOf(document: unknown): JsonObject {
  const catalog = Array.isArray(document) ? { dataset: document } : asObject(document);
  if (!CATALOG_LISTS.some((name) => Array.isArray(catalog[name]))) {
    const message = "The reply is JSON but has no list of datasets. Check the URL and the protocol.";
    throw new SourceError("unexpected-reply", message, { remedy: "settings" });
  }
  return catalog;
}

function readRecord(bytes: Uint8Array, encoding: string | undefined): Entry<JsonObject> {
  try {
    return toEntry(parseJson(decodeText(bytes, encoding)) as JsonObject);
  } catch (error) {
    return { error: messageOf(error) };
  }
}

function toEntry(raw: JsonObject): Entry<JsonObject> {
  const remoteId = identifiersIn(raw.identifier)[0] ?? asText(raw["@id"]);
  return remoteId
    ? { remoteId, raw }
    : { error: "The dataset has no identifier. Give it one at the source." };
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
    } else if (item !== CUT_OUT) yield { error: "An item in the list of datasets is not an object." };
  }
  for (const child of asObjects(catalog.catalog)) yield* remainingEntries(child, listed);
  for (const { seriesMember, first, last, ...series } of asObjects(catalog.datasetSeries)) {
    const members = [seriesMember, first, last].flatMap(asObjects).filter((member) => member.title);
    for (const entry of [...members, series].map(toEntry)) {
      if (!entry.remoteId || !listed.has(entry.remoteId)) yield entry;
      listed.add(entry.remoteId);
    }
  }
  yield* asList(catalog.service).map(() => ({ skip: "A data service is not a dataset" }));
}
