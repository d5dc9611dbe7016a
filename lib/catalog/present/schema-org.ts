import { truncate } from "@/lib/model/clean-text";
import type { Agent, DatasetDocument } from "@/lib/model/dataset";
import { formatLabel } from "@/lib/model/dataset-labels";
import type { Wording } from "@/lib/model/languages";
import { plainText } from "@/lib/search/text/plain-text";

interface Page {
  url: string;
  catalog: { name: string; url: string };
}

/** Dataset search engines refuse a longer one. */
const LONGEST_DESCRIPTION = 5000;

const organisation = ({ name, url }: Agent = {}): object | undefined =>
  name ? { "@type": "Organization", name, url } : undefined;

const unlessNone = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

/** A dataset as schema.org JSON-LD, safe to put inside a script element. */
export function schemaOrg(document: DatasetDocument, wording: Wording, page: Page): string {
  const { license, spatial, temporal } = document;
  const [west, south, east, north] = spatial?.bbox ?? [];
  const dataset = {
    "@context": "https://schema.org/",
    "@type": "Dataset",
    "@id": page.url,
    url: page.url,
    name: wording.title,
    description: truncate(plainText(wording.description ?? "") || wording.title, LONGEST_DESCRIPTION),
    keywords: unlessNone([...wording.keywords, ...document.themes]),
    identifier: unlessNone(document.identifiers),
    sameAs: document.landingPage,
    version: document.version,
    inLanguage: unlessNone(document.languages),
    datePublished: document.issued,
    dateModified: document.modified,
    license: license && (license.url ?? { "@type": "CreativeWork", name: license.title ?? license.id }),
    conditionsOfAccess: document.rights,
    publisher: organisation(document.publisher),
    creator: unlessNone(document.creators.flatMap((creator) => organisation(creator) ?? [])),
    temporalCoverage: temporal && `${temporal.start ?? ".."}/${temporal.end ?? ".."}`,
    spatialCoverage: spatial && {
      "@type": "Place",
      name: spatial.place,
      geo: spatial.bbox && { "@type": "GeoShape", box: `${south} ${west} ${north} ${east}` },
    },
    includedInDataCatalog: { "@type": "DataCatalog", ...page.catalog },
    distribution: unlessNone(
      document.distributions.map((distribution) => ({
        "@type": "DataDownload",
        name: distribution.title,
        contentUrl: distribution.downloadUrl ?? distribution.accessUrl,
        encodingFormat: distribution.mediaType ?? formatLabel(distribution),
        contentSize: distribution.byteSize && `${distribution.byteSize} B`,
      })),
    ),
  };
  return JSON.stringify(dataset).replaceAll("<", "\\u003c");
}
