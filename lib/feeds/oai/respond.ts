import { feedReply } from "../replies";
import { element, XML_DECLARATION, xmlText } from "../xml";
import { XSI } from "./dublin-core";
import { OaiError, type OaiRequest, readRequest } from "./request";
import { scopeAt } from "./scope";
import { ANSWERS, datestamp } from "./verbs";

const OAI = "http://www.openarchives.org/OAI/2.0/";

/** Clients send a responseDate back as their next `from`. A change is stamped just before it is committed. */
const COMMIT_ALLOWANCE_MS = 2000;

export async function answerOai(url: URL, parameters = url.searchParams): Promise<Response> {
  const responseDate = datestamp(Date.now() - COMMIT_ALLOWANCE_MS);
  const scope = await scopeAt(url);
  let request: OaiRequest | undefined;
  let answer: string;
  try {
    request = readRequest(parameters);
    answer = element(request.verb, `\n${await ANSWERS[request.verb](request, scope)}\n`);
  } catch (error) {
    if (!(error instanceof OaiError)) throw error;
    // The protocol forbids echoing arguments that were wrong.
    if (error.code === "badArgument") request = undefined;
    answer = element("error", xmlText(error.message), { code: error.code });
  }

  const content = [
    element("responseDate", responseDate),
    element("request", xmlText(scope.baseUrl), request),
    answer,
  ];
  const root = { xmlns: OAI, "xmlns:xsi": XSI, "xsi:schemaLocation": `${OAI} ${OAI}OAI-PMH.xsd` };
  return feedReply(
    `${XML_DECLARATION}${element("OAI-PMH", `\n${content.join("\n")}\n`, root)}\n`,
    "text/xml",
  );
}
