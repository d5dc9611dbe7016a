import type { HttpClient } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { Entry } from "../harvester";
import { mainText } from "../shared/localised";
import { joinUrl } from "../shared/urls";
import { isRefusalStatus, ProtocolError } from "../shared/xml/request";
import { type Artefact, type Dataflow, field, keyOf, parts, texts } from "./dataflow";
import { getStructures, type ListedArtefact, type Structures } from "./get-structures";

export interface Listing {
  url: string;
  api: Dataflow["api"];
}

const QUERY_PATH = /(\/structure)?\/dataflow(?:\/.*)?$/i;
/** SDMX's "no results", "syntax error", "semantic error" and "not implemented". */
const REFUSAL_CODES = ["100", "140", "150", "400", "404", "501"];

/** The root of the REST API, from any dataflow query below it. */
export function baseOf(url: string | URL): string {
  const base = new URL(url);
  if (QUERY_PATH.test(base.pathname))
    [base.pathname, base.search] = [base.pathname.replace(QUERY_PATH, ""), ""];
  return base.href;
}

/** The requests that may list the dataflows, likeliest first. A registered query is the only one. */
export function listingsAt(url: string, agency: string): Listing[] {
  const query = QUERY_PATH.exec(new URL(url).pathname);
  if (query && !agency) return [{ url, api: query[1] ? "3.0" : "2.1" }];

  const name = encodeURIComponent(agency);
  const at = (path: string, api: Listing["api"]): Listing => ({ url: joinUrl(baseOf(url), path), api });
  return [
    at(`dataflow/${name || "all"}/all/latest`, "2.1"),
    at(`structure/dataflow/${name || "*"}/*/~`, "3.0"),
    at(name ? `dataflow/${name}` : "dataflow", "2.1"),
    at(name ? `structure/dataflow/${name}` : "structure/dataflow", "3.0"),
  ];
}

/** Moves on to the next request only when one is refused. "No results" is an error: a wrong URL says it too. */
export async function firstAnswer(
  http: HttpClient,
  listings: Listing[],
  maxLength: number,
): Promise<Listing & { structures: Structures }> {
  const refusals: unknown[] = [];
  for (const listing of listings) {
    try {
      return { ...listing, structures: await getStructures(http, listing.url, listing.api, maxLength) };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refusals.push(error);
    }
  }
  throw refusals.find((error) => error instanceof ProtocolError) ?? refusals[0];
}

function isRefusal(error: unknown): boolean {
  if (error instanceof ProtocolError) return REFUSAL_CODES.includes(error.reported ?? "");
  return (
    error instanceof SourceError &&
    (isRefusalStatus(error.status) || ["html-page", "unexpected-document"].includes(error.code))
  );
}

/** One entry for each agency and id, so that a new version is an update and not a new dataset. */
export function* entriesOf(
  { byKind }: Structures,
  api: Dataflow["api"],
  language: string,
): Generator<Entry<Dataflow>> {
  const name = (artefact: Artefact): string | undefined => mainText(texts(artefact, "Name"), [language]);
  const themes = themesByDataflow(byKind, name);
  const agencies = new Map(
    ["agencyschemes", "organisationschemes"]
      .flatMap((kind) => byKind.get(kind) ?? [])
      .flatMap((scheme) => parts(scheme.read(), "Agency", "agencies"))
      .map((each) => [field(each, "id"), name(each)]),
  );

  const dataflows = byKind.get("dataflows") ?? [];
  const latest = new Map<string, ListedArtefact>();
  for (const dataflow of dataflows) {
    const remoteId = `${dataflow.agency}:${dataflow.id}`;
    const rival = latest.get(remoteId);
    if (!rival || rival.version.localeCompare(dataflow.version, "en", { numeric: true }) < 0)
      latest.set(remoteId, dataflow);
  }

  // In the message's own order, so that a record's number is its place there.
  for (const { agency, id, read } of dataflows) {
    if (!agency || !id) {
      yield { error: message("harvesters.sdmx.noIdentifier"), record: { artefact: read(), api, themes: [] } };
      continue;
    }
    const remoteId = `${agency}:${id}`;
    const artefact = latest.get(remoteId)?.read();
    latest.delete(remoteId);
    yield artefact
      ? {
          remoteId,
          raw: { artefact, api, themes: themes.get(keyOf(artefact)) ?? [], agencyName: agencies.get(agency) },
        }
      : { skip: message("harvesters.sdmx.olderVersion") };
  }
  for (const [kind, artefacts] of byKind) {
    const entry = { skip: message("harvesters.sdmx.otherKind", { kind }) };
    if (kind !== "dataflows") yield* artefacts.map(() => entry);
  }
}

function themesByDataflow(
  byKind: Structures["byKind"],
  name: (category: Artefact) => string | undefined,
): Map<string, string[]> {
  const categories = new Map<string, string | undefined>();
  const collect = (parent: Artefact, path: string): void => {
    for (const category of parts(parent, "Category", "categories")) {
      const key = `${path}.${field(category, "id")}`;
      categories.set(key, name(category));
      collect(category, key);
    }
  };
  for (const { read } of byKind.get("categoryschemes") ?? []) {
    const scheme = read();
    collect(scheme, keyOf(scheme));
  }

  const themes = new Map<string, string[]>();
  for (const { source: dataflow, target = "" } of byKind.get("categorisations") ?? []) {
    const theme = categories.get(target);
    if (dataflow && theme) themes.set(dataflow, [...(themes.get(dataflow) ?? []), theme].sort());
  }
  return themes;
}
