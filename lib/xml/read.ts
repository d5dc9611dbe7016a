import { decodeText } from "@/lib/http/decode-text";
import type { HttpResponse } from "@/lib/http/types";
import type { XmlElement } from "./element";
import { parseXml } from "./parse";

export const XML_TYPES = "application/xml, text/xml;q=0.9, */*;q=0.1";

// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
const DECLARED_ENCODING = /^\s*<\?xml\s[^>]*encoding\s*=\s*["'](?!utf-?16)([\w.:-]+)["']/i;

/**
 * Decodes and parses a reply. The document's own declaration outranks the Content-Type header, whose
 * charset is most often a web server's default.
 */
export function readXml(response: HttpResponse): XmlElement {
  const declared = DECLARED_ENCODING.exec(String.fromCharCode(...response.bytes.subarray(0, 200)))?.[1];
  return parseXml(declared ? decodeText(response.bytes, declared) : response.text());
}
