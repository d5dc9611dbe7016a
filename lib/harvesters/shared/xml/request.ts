import { statusFailure } from "@/lib/http/failures";
import type { HttpClient, RequestOptions, ResponseHead } from "@/lib/http/types";
import { message, type Message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { truncate } from "@/lib/model/text/clean-text";
import type { XmlElement } from "@/lib/xml/element";
import { readXml, XML_TYPES } from "@/lib/xml/read";

/** An error that the server reported in its protocol's own terms. */
export class ProtocolError extends SourceError {
  /** The server's own words. */
  readonly said: string;

  constructor(
    /** Such as "InvalidParameterValue" or "badResumptionToken". */
    readonly reported: string | undefined,
    detail: string | undefined,
  ) {
    const said = truncate([reported, detail].filter(Boolean).join(": ").replace(/\s+/g, " "), 400);
    super(
      "source-exception",
      said ? message("harvesters.xml.reported", { said }) : message("harvesters.xml.reportedNothing"),
    );
    this.said = said;
  }
}

/** Statuses that say no to what was asked. Asking again would change nothing, but asking otherwise may. */
const REFUSALS = [400, 404, 405, 406, 415, 422, 501];

export const isRefusalStatus = (status: number | undefined): boolean => REFUSALS.includes(status ?? 0);

/** Enough to tell what a document is, and what its service is called. */
export const PROBE_LENGTH = 2 ** 18;

type ErrorFinder = (root: XmlElement) => ProtocolError | undefined;

export async function getXml(
  http: HttpClient,
  url: string,
  errorIn: ErrorFinder,
  options: RequestOptions,
): Promise<XmlElement> {
  const response = await http.get(url, { accept: XML_TYPES, readErrors: isRefusalStatus, ...options });
  return judgeXml(response, () => readXml(response), errorIn);
}

/** Judges a document by its root, since errors come with status 200 and explanations with 400. */
export async function judgeXml(
  { url, status }: ResponseHead,
  read: () => XmlElement | Promise<XmlElement>,
  errorIn: ErrorFinder,
): Promise<XmlElement> {
  const failure = status >= 400 ? statusFailure(new URL(url), status) : undefined;
  let root: XmlElement;
  try {
    root = await read();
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

export function unexpectedDocument(root: Pick<XmlElement, "name">, expected: Message): SourceError {
  const words = message("harvesters.xml.unexpectedDocument", { root: truncate(root.name, 60), expected });
  return new SourceError("unexpected-document", words, { remedy: "settings" });
}

const UNREADABLE_REPLIES = ["truncated", "malformed-xml", "encoding", "too-deep", "too-large"];

/** The server is up but could not answer this request, so another request may do better. */
export function isAboutTheRequest(error: unknown): boolean {
  if (error instanceof ProtocolError) return true;
  if (!(error instanceof SourceError)) return false;
  return error.status === 500 || isRefusalStatus(error.status) || UNREADABLE_REPLIES.includes(error.code);
}
