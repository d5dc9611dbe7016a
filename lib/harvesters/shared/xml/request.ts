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

export function httpError(status: number): SourceError {
  const remedy = isRefusalStatus(status) ? "settings" : "retry";
  return new SourceError(`http-${status}`, `The source answered with HTTP status ${status}.`, {
    status,
    remedy,
  });
}

/** Gets a document and judges it by its root, since errors come with status 200 and explanations with 400. */
export async function getXml(
  http: HttpClient,
  url: string,
  errorIn: (root: XmlElement) => ProtocolError | undefined,
  options: RequestOptions,
): Promise<XmlElement> {
  const response = await http.get(url, { accept: XML_TYPES, readErrors: isRefusalStatus, ...options });
  const failed = response.status >= 400;
  let root: XmlElement;
  try {
    root = readXml(response);
  } catch (error) {
    throw failed ? httpError(response.status) : error;
  }
  const error = errorIn(root) ?? (failed && httpError(response.status));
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

/** A pasted URL without the parameters of one request. Those that name the endpoint, such as `map`, stay. */
export function withoutParameters(url: string | URL, names: RegExp): string {
  const endpoint = new URL(url);
  for (const name of [...endpoint.searchParams.keys()])
    if (names.test(name)) endpoint.searchParams.delete(name);
  endpoint.hash = "";
  return endpoint.href;
}

export function withParameters(url: string, parameters: Record<string, string>): string {
  const target = new URL(url);
  for (const [name, value] of Object.entries(parameters)) target.searchParams.set(name, value);
  return target.href;
}
