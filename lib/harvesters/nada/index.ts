import { message } from "../../messages/message";
import { type Candidate, defineHarvester, type DetectContext, type Entry } from "../harvester";
import { entriesOf } from "../shared/entries";
import { asText, type JsonObject } from "../shared/loose-json";
import { byOffset, type Offset } from "../shared/paging";
import { probe } from "../shared/urls";
import { NadaOptions, readStudy, referenceTo, searchStudies, siteOf } from "./api";
import { toDataset } from "./to-dataset";

export default defineHarvester<NadaOptions, JsonObject, Offset>({
  info: {
    id: "nada",
    title: "NADA",
    description: "Each survey, map, time series or table of a NADA catalog is a dataset.",
    exampleUrl: "https://microdata.example.org",
    group: "statistics",
    knownAs: ["National Data Archive", "Microdata Library", "IHSN"],
  },
  options: NadaOptions,
  pagesCanShift: true,
  listsFailed: true,

  gather: (context) =>
    byOffset(context, {
      pageSize: 300,
      numbered: true,
      async read({ page, size, options }) {
        const { collection, types } = context.options;
        const query = { repo: collection || undefined, ps: size, page };
        const { rows, ...rest } = await searchStudies(context.http, context.url, query, options);
        return { ...rest, entries: entriesOf(rows, (row) => row.idno).map((entry) => toFetch(entry, types)) };
      },
    }),

  fetch: (reference, { http, url }) => readStudy(http, url, reference),
  toDataset,
  noise: ["total_views", "total_downloads"],
  originalUrl: (idno, { url }) => `${siteOf(url)}/catalog/study/${encodeURIComponent(idno)}`,
  detect,
});

/** A row of the search says little, so the study is read whenever its row has changed. */
function toFetch(entry: Entry<JsonObject>, types: string[]): Entry<JsonObject> {
  if (!("raw" in entry)) return entry;
  const { remoteId, raw: row } = entry;
  const type = asText(row.type) ?? "survey";
  if (!types.includes(type)) return { remoteId, skip: message("harvesters.nada.otherType", { type }) };
  const stamp = row.changed
    ? JSON.stringify([row.changed, row.title, row.form_model, row.repositoryid])
    : undefined;
  return { remoteId, ref: referenceTo(remoteId, row.id), stamp };
}

async function detect({ url: pasted, http }: DetectContext): Promise<Candidate[]> {
  // A collection's page and the catalog's other pages look alike, so only a name that finds studies counts.
  const named = /\/(?:catalog|collections)\/(?!central\b)([a-z][\w-]*)(?:\/about)?\/?$/i.exec(
    pasted.pathname,
  )?.[1];
  const repo = pasted.searchParams.get("repo") ?? named;
  const inCollection = repo && searchStudies(http, pasted.href, { repo, ps: 1 }).catch(() => undefined);

  const sites = [pasted, pasted.origin, `${pasted.origin}/nada`].map(siteOf);
  const [found] = await probe(sites, async (site) => {
    await searchStudies(http, site, { ps: 1 });
    const root = site.replace(/\/index\.php$/, "");
    return {
      url: siteOf(root) === site ? root : site,
      confidence: 0.96,
      note: message("harvesters.nada.richer"),
    };
  });
  if (!found) return [];
  return [
    repo && inCollection && (await inCollection)?.total ? { ...found, options: { collection: repo } } : found,
  ];
}
