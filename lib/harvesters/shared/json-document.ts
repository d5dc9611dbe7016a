import { parseJson } from "../../http/parse-json";
import { withQuery } from "../../http/query";
import type { HttpClient, RequestOptions } from "../../http/types";
import { message } from "../../messages/message";
import { hasCode, unexpectedReply } from "./failures";
import { isObject, type JsonObject } from "./loose-json";
import { loadPage } from "./smaller-pages";
import { clockOf } from "./source-clock";

export interface JsonDocument {
  /** After redirects: the base for relative links. */
  url: string;
  body: JsonObject;
}

export type ReadDocument = (url: string, query?: RequestOptions["query"]) => Promise<JsonDocument>;

const ACCEPT = "application/json, application/geo+json;q=0.9, */*;q=0.1";

/** Reads JSON objects, asking for JSON each time, because a next link can lose its `f=json`. */
export function documentReader(http: HttpClient, parse: (text: string) => unknown = parseJson): ReadDocument {
  return async (url, query) => {
    const response = await loadPage(query ? withQuery(url, query).href : url, (page, options) =>
      http.get(page, { ...options, accept: ACCEPT }),
    );
    const body = parse(response.text());
    if (!isObject(body)) throw unexpectedReply(message("harvesters.notAnObject"));
    return { url: response.url, body };
  };
}

/** One reply as a JSON object, with the source's clock. It is for requests that the paging kit makes lighter. */
export async function getObject(
  http: HttpClient,
  url: string,
  options?: RequestOptions,
): Promise<{ body: JsonObject; sourceTime: Date | undefined }> {
  const response = await http.get(url, { accept: ACCEPT, ...options });
  const body = response.json();
  if (!isObject(body)) throw unexpectedReply(message("harvesters.notAnObject"));
  return { body, sourceTime: clockOf(response) };
}

/** Servers must refuse parameters that they do not know, so a refusal is followed by a bare request. */
export function readWithOptional(
  read: ReadDocument,
  url: string,
  query: RequestOptions["query"],
): Promise<JsonDocument> {
  return read(url, query).catch((error: unknown) => {
    if (hasCode(error, "rejected")) return read(url);
    throw error;
  });
}
