import { statusFailure } from "@/lib/http/failures";
import type { HttpClient, RequestOptions } from "@/lib/http/types";
import { truncate } from "@/lib/model/clean-text";
import { SourceError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import { readXml, XML_TYPES } from "@/lib/xml/read";

/** An error that the server reported in its protocol's own terms. */
export class ProtocolError extends SourceError {
  constructor(
    /** Such as "InvalidParameterValue" or "badResumptionToken". */
    readonly reported: string | undefined,
    detail: string | undefined,
  ) {
    const said = [reported, detail].filter(Boolean).join(": ") || "no reason given";
    super("source-exception", `The source reported an error (${truncate(said.replace(/\s+/g, " "), 400)}).`);
  }
}

/** Statuses that say no to what was asked. Asking again would change nothing, but asking otherwise may. */
const REFUSALS = [400, 404, 405, 406, 415, 422, 501];

export const isRefusalStatus = (status: number | undefined): boolean => REFUSALS.includes(status ?? 0);

/** Gets a document and judges it by its root, since errors come with status 200 and explanations with 400. */
export async function getXml(
  http: HttpClient,
  url: string,
  errorIn: (root: XmlElement) => ProtocolError | undefined,
  options: RequestOptions,
): Promise<XmlElement> {
  const response = await http.get(url, { accept: XML_TYPES, readErrors: isRefusalStatus, ...options });
  const failure = response.status >= 400 ? statusFailure(new URL(response.url), response.status) : undefined;
  let root: XmlElement;
  try {
    root = readXml(response);
  } catch (error) {
    throw failure ?? error;
  }
  const error = errorIn(root) ?? failure;
  if (error) throw error;
  return root;
}

/** The error in an OGC service's reply, in either of its forms. */
export function ogcErrorIn(root: XmlElement): ProtocolError | undefined {
  if (!root.name.endsWith("ExceptionReport")) return undefined;
  const exception = root.one("Exception|ServiceException") ?? root;
  const detail = [exception.attribute("locator"), exception.text(), ...exception.texts("ExceptionText")];
  const code = exception.attribute("exceptionCode") ?? exception.attribute("code");
  return new ProtocolError(code, detail.filter(Boolean).join(": "));
}

export function unexpectedDocument(root: XmlElement, expected: string): SourceError {
  const message = `The source sent a <${truncate(root.name, 60)}> document where ${expected} was expected.`;
  return new SourceError("unexpected-document", message, { remedy: "settings" });
}
