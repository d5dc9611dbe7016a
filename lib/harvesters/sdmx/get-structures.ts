import { statusFailure } from "@/lib/http/failures";
import type { HttpClient, HttpResponse } from "@/lib/http/types";
import { SourceError } from "@/lib/model/errors";
import { readXml } from "@/lib/xml/read";
import { asObject, asObjects, asText } from "../shared/loose-json";
import { isRefusalStatus, ProtocolError, unexpectedDocument } from "../shared/xml/request";
import type { Artefact } from "./dataflow";

/** A message's artefacts by kind, in lower case and plural: "dataflows", "categorisations". */
export type Structures = Map<string, Artefact[]>;

const ACCEPT = {
  "2.1": "application/vnd.sdmx.structure+xml;version=2.1",
  "3.0": "application/vnd.sdmx.structure+xml;version=3.0.0",
};
const OTHER_TYPES = ["application/xml", "application/vnd.sdmx.structure+json, application/json, */*"];

export async function getStructures(
  http: HttpClient,
  url: string,
  api: keyof typeof ACCEPT,
): Promise<Structures> {
  const get = (accept: string): Promise<HttpResponse> =>
    http.get(url, { accept, readErrors: isRefusalStatus });
  let response = await get(ACCEPT[api]);
  for (const accept of OTHER_TYPES) if (response.status === 406) response = await get(accept);

  const failure = response.status >= 400 ? statusFailure(new URL(response.url), response.status) : undefined;
  try {
    // Servers label either syntax as the other, so the body decides.
    const isJson = /^\W*?\{/.test(new TextDecoder().decode(response.bytes.subarray(0, 100)));
    const structures = isJson ? fromJson(response) : fromXml(response);
    if (!failure) return structures;
  } catch (error) {
    if (!failure || error instanceof ProtocolError) throw error;
  }
  throw failure;
}

function fromXml(response: HttpResponse): Structures {
  const root = readXml(response);
  const error = root.one("ErrorMessage");
  if (error) throw new ProtocolError(error.attribute("code"), error.text("Text"));
  if (root.name !== "Structure") throw unexpectedDocument(root, "an SDMX structure message");

  // A footer is how a server admits that what it sent is not all there is.
  const footer = root.all("Footer/Message").find((message) => message.attribute("severity") === "Error");
  if (footer) throw new ProtocolError(footer.attribute("code"), footer.text("Text"));

  // SDMX 2.0 has no Structures level.
  const lists = (root.one("Structures") ?? root)
    .all("*")
    .filter(({ name }) => name !== "Header" && name !== "Footer");
  return new Map(lists.map((list) => [list.name.toLowerCase(), list.all("*")]));
}

function fromJson(response: HttpResponse): Structures {
  const message = asObject(response.json());
  const [error] = asObjects(message.errors);
  if (error) throw new ProtocolError(asText(error.code), asText(error.title) ?? asText(error.detail));

  const data = message.Dataflow ? { dataflows: message.Dataflow } : asObject(message.data);
  if (!Array.isArray(data.dataflows)) {
    throw new SourceError("unexpected-document", "The source's JSON holds no list of dataflows.", {
      remedy: "settings",
    });
  }
  return new Map(Object.entries(data).map(([kind, list]) => [kind.toLowerCase(), asObjects(list)]));
}
