import { message } from "@/lib/messages/message";
import { wordsOf } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { Entry, GatherContext } from "../harvester";
import { isKept, recognise } from "../iso/geospatial-record";
import { isAboutTheRequest } from "../shared/xml/request";
import { lacksThisForm } from "./negotiate";
import type { CswOptions } from "./options";
import { getRecords, inBrief, PROBING, type Query } from "./requests";

type Context = GatherContext<CswOptions, unknown>;

const identifierOf = (record: XmlElement | undefined): string | undefined =>
  record && recognise(record)?.identifier();

export function entryOf(record: XmlElement): Entry<XmlElement> {
  const remoteId = identifierOf(record);
  return remoteId
    ? { remoteId, raw: record }
    : { error: message("harvesters.csw.noIdentifier", { element: record.name }), record };
}

async function recordsAt(
  context: Context,
  query: Query,
  startPosition: number,
  maxRecords = 1,
): Promise<XmlElement[]> {
  try {
    return (await getRecords(context, query, { startPosition, maxRecords }, PROBING)).records;
  } catch (error) {
    if (isAboutTheRequest(error)) return [];
    throw error;
  }
}

/** The records that a page counted and did not send. GeoNetwork 3 puts a comment in the place of each. */
export async function unsentEntries(
  context: Context,
  query: Query,
  page: { position: number; length: number; sent: XmlElement[] },
): Promise<Entry<XmlElement>[]> {
  const sent = new Set(page.sent.map(identifierOf));
  const entries: Entry<XmlElement>[] = [];
  const named = await recordsAt(context, inBrief(query), page.position, page.length);
  for (const [index, brief] of named.length > page.sent.length ? named.entries() : []) {
    if (sent.has(identifierOf(brief))) continue;
    const [record] = await recordsAt(context, query, page.position + index);
    entries.push(record ? entryOf(record) : await brokenEntry(context, query, page.position + index));
  }
  return entries;
}

/**
 * A record that cannot be sent as it was asked for. One that merely has no such form, as a feature catalogue or a
 * Dublin Core record has no ISO, is taken in Dublin Core. Any other can often still be named.
 */
export async function brokenEntry(
  context: Context,
  query: Query,
  position: number,
  cause?: unknown,
): Promise<Entry<XmlElement>> {
  const { schema, types } = context.options;
  const [plain] = await recordsAt(context, { ...query, schema: "dublin-core" }, position);
  const recognised = plain && recognise(plain);
  const mayStandIn = schema === "automatic" && (cause === undefined || lacksThisForm(cause));
  if (recognised && (mayStandIn || !isKept(recognised, types))) return entryOf(plain);

  const record = plain ?? (await recordsAt(context, { ...query, brief: true }, position))[0];
  const error = cause
    ? message("harvesters.csw.cannotSend", { cause: wordsOf(cause) })
    : message("harvesters.csw.notSent");
  return { remoteId: identifierOf(record), error, record };
}
