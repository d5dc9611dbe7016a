import type { OpenDocument } from "../../http/open-document";
import type { RequestOptions } from "../../http/types";
import { isUrl } from "../../vocabulary/code-lists";
import { DATA_SERVICE, DCAT_DATASETS } from "../../vocabulary/namespaces";
import { defineHarvester, type GatherContext } from "../harvester";
import { openDocument, syntaxOf } from "../rdf/document";
import type { Description } from "../../model/dataset/statements";
import { asInFormat1 } from "../rdf/format-1";
import { descriptionToDataset } from "../rdf/to-dataset";
import type { JsonObject } from "../shared/loose-json";
import { loadPage } from "../shared/smaller-pages";
import { detect } from "./detect";
import { listDataJson } from "./list-data-json";
import { type Cursor, listRdf, rereadRdf } from "./list-rdf";
import { DcatOptions } from "./options";
import { usToDataset } from "./to-dataset";

export default defineHarvester<DcatOptions, JsonObject | Description, Cursor>({
  info: {
    id: "dcat",
    title: "DCAT and data.json",
    description: "Each dataset or series of a data.json, RDF/XML, Turtle or JSON-LD catalog is a dataset.",
    exampleUrl: "https://data.example.org/data.json",
    group: "portals",
    knownAs: [
      "ArcGIS Hub",
      "DKAN",
      "udata",
      "EntryScape",
      "piveau",
      "GBIF IPT",
      "data.json",
      "DCAT-AP",
      "DCAT-US",
    ],
  },
  options: DcatOptions,
  pagesCanShift: true,

  async *gather(context) {
    const { http, cursor } = context;
    const document = await (cursor ? openDocument(http, cursor.next) : openFirstPage(context));
    try {
      if (document.status === 304) return { coverage: "not-modified" };
      return yield* syntaxOf(document) === "data.json"
        ? listDataJson(document, context)
        : listRdf(document, context);
    } finally {
      document.cancel();
    }
  },

  reread: rereadRdf,
  toDataset: (raw) => (isDescription(raw) ? descriptionToDataset(raw) : usToDataset(raw)),
  asInFormat1: (raw) => (isDescription(raw) ? asInFormat1(raw) : raw),
  originalUrl: (remoteId, { url }) => (isUrl(remoteId) ? remoteId : url),
  detect,
});

/** Only Hydra's links lead on from a page that was made smaller, so a data.json must come as it was asked for. */
function openFirstPage({ http, url, validators }: GatherContext<DcatOptions, Cursor>): Promise<OpenDocument> {
  const open = (page: string, options?: RequestOptions): Promise<OpenDocument> =>
    openDocument(http, page, { ...options, validators });
  return /\.json\?/.test(url) ? open(url) : loadPage(url, open);
}

/** Only a record from RDF spells out its type in full, in a list. */
function isDescription(raw: JsonObject | Description): raw is Description {
  const types = raw["@type"];
  return Array.isArray(types) && types.some((type) => type === DATA_SERVICE || DCAT_DATASETS.includes(type));
}
