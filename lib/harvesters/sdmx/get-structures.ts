import { statusFailure } from "@/lib/http/failures";
import { type OpenDocument, peek, readText } from "@/lib/http/open-document";
import { parseJson } from "@/lib/http/parse-json";
import type { HttpClient, HttpStream } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { ItemisedXml } from "@/lib/xml/itemised";
import { asList, asObject, asObjects, asText } from "../shared/loose-json";
import { isRefusalStatus, ProtocolError, unexpectedDocument } from "../shared/xml/request";
import { agencyOf, type Artefact, field, reference, versionOf } from "./dataflow";

/** What must be known of all artefacts before any dataflow is listed. */
interface Summary {
  agency: string | undefined;
  id: string | undefined;
  version: string;
  /** What a categorisation links. */
  source: string | undefined;
  target: string | undefined;
}

export interface ListedArtefact extends Summary {
  read(): Artefact;
}

export interface Structures {
  /** A message's artefacts by kind, in lower case and plural: "dataflows", "categorisations". */
  byKind: Map<string, ListedArtefact[]>;
  /** Where SDMX-ML's are read from. It must be closed. */
  document?: ItemisedXml<Summary>;
}

const ACCEPT = {
  "2.1": "application/vnd.sdmx.structure+xml;version=2.1",
  "3.0": "application/vnd.sdmx.structure+xml;version=3.0.0",
};
const OTHER_TYPES = ["application/xml", "application/vnd.sdmx.structure+json, application/json, */*"];

export async function getStructures(
  http: HttpClient,
  url: string,
  api: keyof typeof ACCEPT,
  maxLength: number,
): Promise<Structures> {
  const get = (accept: string, mayRefuse: boolean): Promise<Structures | undefined> =>
    http.consume(url, { accept, readErrors: isRefusalStatus }, async (reply) =>
      mayRefuse && reply.status === 406 ? undefined : readStructures(reply, maxLength),
    );
  let structures = await get(ACCEPT[api], true);
  for (const accept of OTHER_TYPES) structures ??= await get(accept, accept !== OTHER_TYPES.at(-1));
  return structures as Structures;
}

async function readStructures(reply: HttpStream, maxLength: number): Promise<Structures> {
  // What versions 2.0 and later of the API answer in place of error 100.
  if (reply.status === 204) throw new ProtocolError("100", "No results found");
  const failure = reply.status >= 400 ? statusFailure(new URL(reply.url), reply.status) : undefined;
  const xml = new ItemisedXml({ choose: chooseArtefacts, summarise });
  try {
    const document = await peek(reply);
    // Servers label either syntax as the other, so the body decides.
    const structures = /^\W*?\{/.test(document.head.slice(0, 100))
      ? fromJson(parseJson(await readText(document)))
      : await fromXml(xml, document, maxLength);
    if (failure) throw failure;
    return structures;
  } catch (error) {
    xml.close();
    throw failure && !(error instanceof ProtocolError) ? failure : error;
  }
}

function summarise(artefact: Artefact): Summary {
  return {
    agency: agencyOf(artefact),
    id: field(artefact, "id"),
    version: versionOf(artefact),
    source: reference(artefact, "Source"),
    target: reference(artefact, "Target"),
  };
}

/** Nothing reads a code or a concept, and one list of them can be larger than all the dataflows. */
function chooseArtefacts(path: readonly string[]): "cut" | "drop" | undefined {
  const [root, part = ""] = path;
  if (root !== "Structure" || part === "Header" || part === "Footer") return undefined;
  // SDMX 2.0 has no Structures level.
  const depth = path.length - (part === "Structures" ? 4 : 3);
  if (depth === 0) return "cut";
  return depth === 1 && /^(?:Code|Concept)$/.test(path.at(-1) ?? "") ? "drop" : undefined;
}

async function fromXml(
  xml: ItemisedXml<Summary>,
  document: OpenDocument,
  maxLength: number,
): Promise<Structures> {
  const root = await xml.load(document, maxLength);
  const error = root.one("ErrorMessage");
  if (error) throw new ProtocolError(error.attribute("code"), error.text("Text"));
  if (root.name !== "Structure") throw unexpectedDocument(root, message("harvesters.sdmx.structureMessage"));

  // A footer is how a server admits that what it sent is not all there is.
  const footer = root.all("Footer/Message").find((note) => note.attribute("severity") === "Error");
  if (footer) throw new ProtocolError(footer.attribute("code"), footer.text("Text"));

  const byKind: Structures["byKind"] = new Map();
  for (const { list, number, summary } of xml.items()) {
    const kind = list.toLowerCase();
    if (!byKind.has(kind)) byKind.set(kind, []);
    byKind.get(kind)?.push({ ...summary, read: () => xml.read(number) });
  }
  return { byKind, document: xml };
}

function fromJson(reply: unknown): Structures {
  const body = asObject(reply);
  const [error] = asObjects(body.errors);
  if (error) throw new ProtocolError(asText(error.code), asText(error.title) ?? asText(error.detail));

  const data = body.Dataflow ? { dataflows: body.Dataflow } : asObject(body.data);
  if (!Array.isArray(data.dataflows))
    throw new SourceError("unexpected-document", message("harvesters.sdmx.noDataflows"), {
      remedy: "settings",
    });

  const kinds = Object.entries(data).map(([kind, list]): [string, ListedArtefact[]] => {
    const artefacts = kind === "dataflows" ? asList(list).map(asObject) : asObjects(list);
    return [
      kind.toLowerCase(),
      artefacts.map((artefact) => ({ ...summarise(artefact), read: () => artefact })),
    ];
  });
  return { byKind: new Map(kinds) };
}
