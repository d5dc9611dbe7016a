import { parseJson } from "../../http/parse-json";
import type { RequestOptions } from "../../http/types";
import { message } from "../../messages/message";
import type { Entry, GatherContext, ListingEnd, Page } from "../harvester";
import { hasCode, unexpectedReply } from "../shared/failures";
import { documentReader, type JsonDocument, type ReadDocument } from "../shared/json-document";
import { followPages, type LinkedPage } from "../shared/linked-pages";
import { asNumber, asObject, asText, type JsonObject } from "../shared/loose-json";
import { type EntitySet, entitySetOf, type SensorThingsOptions } from "./endpoint";

type Context = GatherContext<SensorThingsOptions, string>;

const PAGE_SIZE = 500;
const ESTIMATED_FROM = 10_000;

/** What describes an entity, fullest first, for servers that cannot expand it all. Never Observations. */
const EXPANSIONS: Record<EntitySet, [full: string, short: string]> = {
  // An expanded list is paged too, at 100 unless more are asked for.
  Things: ["Locations,Datastreams($top=10000;$expand=ObservedProperty)", "Locations"],
  Datastreams: ["Thing($expand=Locations),ObservedProperty,Sensor", "Thing,ObservedProperty"],
  MultiDatastreams: ["Thing($expand=Locations),ObservedProperties,Sensor", "Thing,ObservedProperties"],
};

export async function* gather(context: Context): AsyncGenerator<Page<JsonObject, string>, ListingEnd> {
  const read = documentReader(context.http, parseKeepingLongIds);
  const { start, memory } = context.cursor
    ? { start: context.cursor, memory: context.memory }
    : await firstPage(read, context);
  return { ...(yield* followPages({ read, start, parse })), memory };
}

/** Drops query options until the server accepts the request, and remembers how far it had to go. */
async function firstPage(
  read: ReadDocument,
  context: Context,
): Promise<{ start: JsonDocument; memory: number }> {
  const { name, url } = entitySetOf(context);
  const [full, short] = EXPANSIONS[name];
  const filter = context.options.filter ? { $filter: context.options.filter } : {};
  const paged = { $top: context.sampleSize ?? PAGE_SIZE, $count: "true" };
  const queries: RequestOptions["query"][] = [
    { ...paged, $orderby: "id", $expand: full },
    { ...paged, $orderby: "id", $expand: short },
    { ...paged, $expand: short },
    paged,
    {},
  ];
  const lastAccepted = asNumber(context.memory) ?? Infinity;

  for (let step = 0; ; step++) {
    try {
      return { start: await read(url, { ...queries[step], ...filter }), memory: step };
    } catch (error) {
      // Some servers refuse with a 500. From one that took this query before, that is just a bad day.
      const crashed = hasCode(error, "server-error") && error.status === 500 && step < lastAccepted;
      if (step === queries.length - 1 || !(crashed || hasCode(error, "rejected"))) throw error;
    }
  }
}

function parse({ url, body }: JsonDocument): LinkedPage<JsonObject> {
  if (!Array.isArray(body.value)) throw unexpectedReply(message("harvesters.sensorThings.notAList"));
  const entries = body.value.map((value: unknown): Entry<JsonObject> => {
    const raw = asObject(value);
    const remoteId = asText(raw["@iot.id"]);
    return remoteId
      ? { remoteId, raw }
      : { error: message("harvesters.sensorThings.noIdentifier"), record: value };
  });
  const [count, next] = [asNumber(body["@iot.count"]), asText(body["@iot.nextLink"])];
  // FROST can be set to estimate a large count. Where it pages by key, the listing needs none to be trusted.
  const mayBeEstimate = (count ?? 0) >= ESTIMATED_FROM && /skipFilter=/.test(next ?? url);
  return { entries, total: mayBeEstimate ? undefined : count, next };
}

/** As numbers, two ids above 2^53 could round to the same one. */
function parseKeepingLongIds(text: string): unknown {
  return parseJson(text.replace(/("@iot\.id"\s*:\s*)(\d{16,})(?=\s*[,}])/g, '$1"$2"'));
}
