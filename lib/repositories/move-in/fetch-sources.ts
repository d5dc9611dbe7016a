import { callAction } from "@/lib/harvesters/ckan/action-api";
import { asNumber, asObject, type JsonObject } from "@/lib/harvesters/shared/loose-json";
import { createHttpClient } from "@/lib/http/client";
import type { HttpClient } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { SourceError } from "@/lib/model/errors";
import { readAddress } from "../read-address";
import { itemsIn } from "./harvest-source";

export interface SourceList {
  items: JsonObject[];
  warning?: string;
}

/**
 * Reads a running CKAN's sources. `harvest_source_list` stops at 100 and names no organisation, so the
 * same sources are read as packages too, and the two are merged.
 */
export async function fetchSources(pasted: string): Promise<SourceList> {
  const { url, credentials } = readAddress(pasted);
  const http = createHttpClient({ authentication: { origin: new URL(url).origin, credentials } });
  const listed = itemsIn((await callAction(http, url, "harvest_source_list")).result);

  let packages: Map<unknown, JsonObject>;
  try {
    packages = await searchSources(http, url);
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const warning = say(message("repositories.moveIn.partlyRead", { cause: error.words }));
    return { items: listed, warning };
  }

  const items = listed.map((source) => ({ ...packages.get(source.id), ...source }));
  for (const { id } of listed) packages.delete(id);
  return { items: [...items, ...packages.values()] };
}

async function searchSources(http: HttpClient, url: string): Promise<Map<unknown, JsonObject>> {
  const packages = new Map<unknown, JsonObject>();
  for (;;) {
    const start = packages.size;
    const reply = await callAction(http, url, "package_search", {
      fq: "+dataset_type:harvest",
      sort: "id asc",
      rows: 1000,
      start,
    });
    for (const item of itemsIn(reply)) if (item.type === "harvest") packages.set(item.id, item);
    if (packages.size === start || packages.size >= (asNumber(asObject(reply.result).count) ?? 0))
      return packages;
  }
}
