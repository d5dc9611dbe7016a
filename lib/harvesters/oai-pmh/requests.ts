import { withoutParameters } from "@/lib/http/query";
import type { HttpClient, RequestOptions } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { Source } from "../harvester";
import { getXml, isRefusalStatus, ProtocolError, unexpectedDocument } from "../shared/xml/request";
import type { OaiOptions } from "./options";

const ARGUMENTS = ["verb", "metadataPrefix", "set", "from", "until", "resumptionToken", "identifier"];

export type ListVerb = "ListRecords" | "ListIdentifiers";
export type Verb = "Identify" | "ListMetadataFormats" | "ListSets" | ListVerb | "GetRecord";

export const endpointOf = (url: string | URL): string => withoutParameters(url, ARGUMENTS).href;

/** Returns the element named for the verb, and the time that the reply gives. */
export async function ask(
  { http, url }: { http: HttpClient; url: string },
  verb: Verb,
  query: RequestOptions["query"] = {},
): Promise<{ answer: XmlElement; responseDate?: string }> {
  // Only the listing is worth waiting for.
  const retries = verb === "ListRecords" || verb === "ListIdentifiers" ? undefined : 1;
  const root = await getXml(http, endpointOf(url), errorIn, { query: { verb, ...query }, retries });
  const answer = root.name === "OAI-PMH" ? root.one(verb) : undefined;
  if (!answer) throw unexpectedDocument(root, message("harvesters.oai.reply", { verb }));
  return { answer, responseDate: root.text("responseDate") };
}

function errorIn(root: XmlElement): ProtocolError | undefined {
  const error = root.name === "OAI-PMH" ? root.one("error") : undefined;
  return error && new ProtocolError(error.attribute("code"), error.text());
}

export const isReported = (error: unknown, ...codes: string[]): boolean =>
  error instanceof ProtocolError && codes.includes(error.reported ?? "");

/** The repository will never answer this request, as opposed to failing today. */
export const isRefusal = (error: unknown): boolean =>
  isReported(error, "badArgument", "cannotDisseminateFormat") ||
  (error instanceof SourceError && isRefusalStatus(error.status));

export const setOf = ({ options, url }: Source<OaiOptions>): string | undefined =>
  options.set || new URL(url).searchParams.get("set") || undefined;
