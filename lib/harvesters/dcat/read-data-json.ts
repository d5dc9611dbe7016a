import { decodeText } from "../../http/decode-text";
import { parseJson } from "../../http/parse-json";
import { messageOf, SourceError } from "../../model/errors";
import type { Entry } from "../harvester";
import { type OpenDocument, readText } from "../rdf/document";
import { asList, asObject, asObjects, asText, isObject, type JsonObject } from "../shared/loose-json";
import { CUT_OUT, RecordSplitter } from "./split-records";

const BATCH_SIZE = 250;
const BATCH_BYTES = 4 * 2 ** 20;
const CATALOG_LISTS = ["dataset", "catalog", "datasetSeries", "service"];

/** Reads one DCAT-US document of version 1.0, 1.1 or 3 as it arrives. Only the last batch can be empty. */
export async function* readDataJson(document: OpenDocument): AsyncGenerator<Entry<JsonObject>[]> {
  // The splitter looks for ASCII brackets, which UTF-16 does not have.
  const isWide = /^utf-?16/i.test(document.encoding ?? "");
  const body = isWide ? [Buffer.from(await readText(document))] : document.body;
  const encoding = isWide ? undefined : document.encoding;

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
  const catalog = Array.isArray(outline) ? { dataset: outline } : asObject(outline);
  if (!CATALOG_LISTS.some((name) => Array.isArray(catalog[name]))) {
    const message = "The reply is JSON but has no list of datasets. Check the URL and the protocol.";
    throw new SourceError("unexpected-reply", message, { remedy: "settings" });
  }
  yield [...batch, ...remainingEntries(catalog, listed)];
}

function readRecord(bytes: Uint8Array, encoding: string | undefined): Entry<JsonObject> {
  try {
    return toEntry(parseRecord(decodeText(bytes, encoding)) as JsonObject);
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** The splitter has checked the nesting, and a short text cannot hold too many values. */
function parseRecord(text: string): unknown {
  try {
    if (text.length < BATCH_BYTES) return JSON.parse(text);
  } catch {
    // The careful parser words the problem.
  }
  return parseJson(text);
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

/** What version 3 keeps outside its `dataset` lists. A series' members may have been in those as well. */
function* remainingEntries(
  catalog: JsonObject,
  listed: Set<string | undefined>,
): Generator<Entry<JsonObject>> {
  for (const item of asList(catalog.dataset)) {
    if (isObject(item)) yield toEntry(item);
    else if (item !== CUT_OUT) yield { error: "An item in the list of datasets is not an object." };
  }
  for (const { seriesMember, first, last, ...series } of asObjects(catalog.datasetSeries)) {
    const members = [seriesMember, first, last].flatMap(asObjects).filter((member) => member.title);
    for (const entry of [...members, series].map(toEntry)) {
      if (!entry.remoteId || !listed.has(entry.remoteId)) yield entry;
      listed.add(entry.remoteId);
    }
  }
  yield* asList(catalog.service).map(() => ({ skip: "A data service is not a dataset" }));
  for (const child of asObjects(catalog.catalog)) yield* remainingEntries(child, listed);
}
