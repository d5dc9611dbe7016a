import { chunks } from "@/lib/db/in-batches";
import { message } from "@/lib/messages/message";
import type { Caller } from "@/lib/model/account/caller";
import { AppError } from "@/lib/model/errors";
import { type Pieces, streamBody } from "@/lib/shares/stream-reply";
import { type PathScope, scopeInPath } from "../parameters";
import { feedReply } from "../replies";
import { inTurn } from "../turns";
import { element, XML_DECLARATION, xmlText } from "../xml";
import { describeRecord, getCapabilities } from "./capabilities";
import { badConstraint, CswException } from "./exception";
import { OWS, VERSION } from "./namespaces";
import { getRecordById, getRecords, type RecordsReply } from "./records";
import { type CswRequest, fromBody, fromParameters, refuseSearchFilters } from "./request";

const RECORDS_IN_A_TURN = 50;
/** XML cannot hold it, so it can mark the records' place. */
const GAP = "\0";

type Answer = string | Promise<string | RecordsReply>;

const OPERATIONS: Record<string, (request: CswRequest, scope: PathScope) => Answer> = {
  GetCapabilities: getCapabilities,
  DescribeRecord: describeRecord,
  GetRecords: getRecords,
  GetRecordById: getRecordById,
};

/** `body` is that of a POST: an XML request, or a form. */
export async function answerCsw(url: URL, caller: Caller, body?: Buffer): Promise<Response> {
  try {
    const reply = await inTurn(caller, async () => answer(readRequest(url, body), scopeInPath(url, "/csw")));
    if (typeof reply === "string") return xmlReply(reply);
    return feedReply(await streamBody("feeds", piecesOf(reply, caller), caller), "application/xml");
  } catch (error) {
    if (error instanceof CswException) return report(error);
    if (error instanceof AppError && error.kind === "invalid") return report(badConstraint(error.words));
    throw error;
  }
}

/** The client reads a long page's first records while the rest are written, and other requests get their turns. */
async function* piecesOf({ datasets, write, around }: RecordsReply, caller: Caller): Pieces {
  const [start, end] = `${XML_DECLARATION}${around(GAP)}\n`.split(GAP);
  const batches = datasets.length > 0 ? chunks(datasets, RECORDS_IN_A_TURN) : [[]];
  for (const batch of batches) {
    const records = await inTurn(caller, () => write(batch));
    yield [batch === batches[0] ? start : "", ...records, batch === batches.at(-1) ? end : ""].join("\n");
  }
}

/** Its status is not 200, or a careless harvester would take it for an empty catalog. */
function report({ code, locator, message: text }: CswException): Response {
  const words = element("ows:ExceptionText", xmlText(text));
  const exception = element("ows:Exception", words, { exceptionCode: code, locator });
  return xmlReply(element("ows:ExceptionReport", exception, { "xmlns:ows": OWS, version: "1.2.0" }), 400);
}

function xmlReply(root: string, status = 200): Response {
  const reply = feedReply(`${XML_DECLARATION}${root}\n`, "application/xml");
  return status === 200 ? reply : new Response(reply.body, { status, headers: reply.headers });
}

function readRequest({ searchParams }: URL, body: Buffer | undefined): CswRequest {
  if (body === undefined) return fromParameters(searchParams);
  refuseSearchFilters(searchParams);
  return fromBody(body);
}

function answer(request: CswRequest, scope: PathScope): Answer {
  request.oneOf("service", ["CSW"]);
  const asked = request.text("request") ?? "GetCapabilities";
  const choices = Object.keys(OPERATIONS);
  const operation = OPERATIONS[choices.find((name) => name.toLowerCase() === asked.toLowerCase()) ?? ""];
  if (!operation)
    throw new CswException(
      "OperationNotSupported",
      asked,
      message("feeds.csw.notAChoice", { name: "request", choices }),
    );
  if (operation !== getCapabilities) request.oneOf("version", [VERSION]);
  return operation(request, scope);
}
