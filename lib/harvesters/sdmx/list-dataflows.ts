import type { HttpClient } from "@/lib/http/types";
import { SourceError } from "@/lib/model/errors";
import type { Entry } from "../harvester";
import { mainText } from "../shared/localised";
import { joinUrl } from "../shared/urls";
import { isRefusalStatus, ProtocolError } from "../shared/xml/request";
import {
  agencyOf,
  type Artefact,
  type Dataflow,
  field,
  keyOf,
  parts,
  reference,
  texts,
  versionOf,
} from "./dataflow";
import { getStructures, type Structures } from "./get-structures";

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
): Promise<Listing & { structures: Structures }> {
  const refusals: unknown[] = [];
  for (const listing of listings) {
    try {
      return { ...listing, structures: await getStructures(http, listing.url, listing.api) };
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
export function entriesOf(structures: Structures, api: Dataflow["api"], language: string): Entry<Dataflow>[] {
  const name = (artefact: Artefact): string | undefined => mainText(texts(artefact, "Name"), [language]);
  const themes = themesByDataflow(structures, name);
  const schemes = [
    ...(structures.get("agencyschemes") ?? []),
    ...(structures.get("organisationschemes") ?? []),
  ];
  const agencies = new Map(
    schemes
      .flatMap((scheme) => parts(scheme, "Agency", "agencies"))
      .map((each) => [field(each, "id"), name(each)]),
  );

  const latest = new Map<string, Dataflow>();
  const others: Entry<Dataflow>[] = [];
  for (const artefact of structures.get("dataflows") ?? []) {
    const [agency, id] = [agencyOf(artefact), field(artefact, "id")];
    if (!agency || !id) {
      others.push({ error: "A dataflow has no agency or no id. Give it both at the source." });
      continue;
    }
    const rival = latest.get(`${agency}:${id}`)?.artefact;
    if (rival) others.push({ skip: "It is an older version of another dataflow" });
    if (rival && versionOf(rival).localeCompare(versionOf(artefact), "en", { numeric: true }) >= 0) continue;
    latest.set(`${agency}:${id}`, {
      artefact,
      api,
      themes: themes.get(keyOf(artefact)) ?? [],
      agencyName: agencies.get(agency),
    });
  }
  for (const [kind, artefacts] of structures) {
    const entry = { skip: `It is one of the ${kind}, not a dataflow` };
    if (kind !== "dataflows") artefacts.forEach(() => others.push(entry));
  }
  return [...[...latest].map(([remoteId, raw]) => ({ remoteId, raw })), ...others];
}

function themesByDataflow(
  structures: Structures,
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
  for (const scheme of structures.get("categoryschemes") ?? []) collect(scheme, keyOf(scheme));

  const themes = new Map<string, string[]>();
  for (const link of structures.get("categorisations") ?? []) {
    const [dataflow, theme] = [reference(link, "Source"), categories.get(reference(link, "Target") ?? "")];
    if (dataflow && theme) themes.set(dataflow, [...(themes.get(dataflow) ?? []), theme].sort());
  }
  return themes;
}
