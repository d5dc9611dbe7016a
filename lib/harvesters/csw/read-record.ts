import { message } from "@/lib/messages/message";
import { RecordError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { Entry, GatherContext } from "../harvester";
import { getXml, ogcErrorIn, ProtocolError, unexpectedDocument } from "../shared/xml/request";
import { entryOf } from "./entries";
import { lacksThisForm, preferredQuery } from "./negotiate";
import type { CswOptions, Schema } from "./options";
import { allOf, getRecords, PROBING, recordUrl } from "./requests";

type Context = GatherContext<CswOptions, unknown>;

/** One record, unless it is gone or no longer passes the filter. */
export async function readRecord(context: Context, id: string): Promise<Entry<XmlElement> | undefined> {
  const { schema, filter } = preferredQuery(context);
  // Only the catalog can tell what passes its filter.
  if (filter) {
    const query = { schema, filter: allOf(filter, `dc:identifier = '${id.replaceAll("'", "''")}'`) };
    const { records } = await getRecords(context, query, { startPosition: 1, maxRecords: 1 }, PROBING);
    return records.map(entryOf).find(({ remoteId }) => remoteId === id);
  }
  return recordById(context, id, schema).catch((error: unknown) => {
    if (lacksThisForm(error) && context.options.schema === "automatic")
      return recordById(context, id, "dublin-core");
    throw error;
  });
}

export async function fetchRecord(id: string, context: Context): Promise<XmlElement> {
  const entry = await readRecord(context, id);
  if (entry && "raw" in entry) return entry.raw;
  throw new RecordError(message("harvesters.csw.notSent"));
}

async function recordById(
  context: Context,
  id: string,
  schema: Schema,
): Promise<Entry<XmlElement> | undefined> {
  try {
    const root = await getXml(context.http, recordUrl(context.url, id, schema), ogcErrorIn, PROBING);
    if (root.name !== "GetRecordByIdResponse")
      throw unexpectedDocument(root, message("harvesters.csw.record"));
    return root.all("*").map(entryOf)[0];
  } catch (error) {
    // The standard's answer for an unknown id is an empty reply, but some catalogs report an error.
    // GeoNetwork does so for a record that has been made private.
    if (error instanceof ProtocolError && /not.?found|OperationNotAllowed/i.test(error.said))
      return undefined;
    throw error;
  }
}
