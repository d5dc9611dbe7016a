import { decodeReply } from "@/lib/http/decode-text";
import { xmlEncodingOf } from "@/lib/http/open-document";
import type { HttpResponse } from "@/lib/http/types";
import type { XmlElement } from "./element";
import { parseXml } from "./parse";

export const XML_TYPES = "application/xml, text/xml;q=0.9, */*;q=0.1";

/** Decodes and parses a reply that is in memory. */
export function readXml(response: HttpResponse): XmlElement {
  const declared = xmlEncodingOf(String.fromCharCode(...response.bytes.subarray(0, 200)));
  return parseXml(declared ? decodeReply(response.bytes, declared) : response.text());
}
