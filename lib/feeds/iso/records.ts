import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { readPublicOriginals } from "@/lib/catalog/public-originals";
import { resolveRelations } from "@/lib/catalog/relations";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { generateRecord } from "./generate";
import { passOn } from "./pass-on";
import { tiesOf } from "./relations";

export type ElementSet = "brief" | "summary" | "full";

const NO_LISTS = { keywords: [], themes: [], creators: [], contacts: [], languages: [], distributions: [] };

/** What each set shows of a document. */
const SHOWN: Record<ElementSet, (document: DatasetDocument) => DatasetDocument> = {
  brief: ({ title, kind, service, publisher, spatial, thumbnails }) => ({
    ...NO_LISTS,
    identifiers: [],
    title,
    kind,
    service,
    publisher: { name: publisher?.name },
    spatial,
    thumbnails,
  }),
  summary: (document) => ({ ...document, contributors: undefined, conformsTo: undefined, extras: undefined }),
  full: (document) => document,
};

/** One `gmd:MD_Metadata` for each dataset, in order. Each declares its own namespaces. */
export async function isoRecords(datasets: PublicDataset[], set: ElementSet): Promise<string[]> {
  const shown = datasets.map((dataset) => ({ ...dataset, document: SHOWN[set](dataset.document) }));
  const resolve = await resolveRelations(shown);
  const originals = await readPublicOriginals(set === "full" ? datasets : [], "application/xml");
  return shown.map((dataset) => {
    const ties = tiesOf(dataset, resolve);
    const original = originals.get(dataset.revisionId);
    return (original && passOn(original, dataset, ties)) ?? generateRecord(dataset, ties);
  });
}
