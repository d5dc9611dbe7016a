import type { HttpClient } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import { unexpectedReply } from "../shared/failures";
import { getObject } from "../shared/json-document";
import { asNumber, asObjects, asText, asTexts } from "../shared/loose-json";
import type { Endpoint } from "./endpoint";

export interface Config {
  /** The least time between two requests. */
  delayMs: number;
  languages: string[];
  defaultLanguage?: string;
  license?: string;
}

/** A little slower than is allowed, since requests do not arrive as evenly as they leave. */
const MARGIN = 1.1;
const LONGEST_DELAY_MS = 60_000;

export async function readConfig(http: HttpClient, { version, root }: Endpoint): Promise<Config> {
  const { body } = await getObject(http, version === 1 ? `${root}?config` : `${root}/config`);
  const [calls, seconds = 0] = [body.maxCallsPerTimeWindow ?? body.maxCalls, body.timeWindow].map(asNumber);
  if (!((version === 1 ? "maxValues" : "maxDataCells") in body || "maxCells" in body))
    throw unexpectedReply(message("harvesters.pxweb.notAConfig"));
  return {
    delayMs: calls ? Math.min(Math.round((MARGIN * 1000 * seconds) / calls), LONGEST_DELAY_MS) : 0,
    languages: asTexts(asObjects(body.languages).map(({ id }) => id)),
    defaultLanguage: asText(body.defaultLanguage),
    license: asText(body.license),
  };
}
