import { DATA_THEMES, isUrl, languageOf } from "@/lib/harvesters/shared/dcat-terms";
import { findFrequency } from "@/lib/harvesters/shared/frequencies";
import { link, type Node } from "./nodes";

// DCAT-AP wants values from the EU's code lists. A value that is on none keeps its words as a label.

const AUTHORITY = "http://publications.europa.eu/resource/authority";
const coded = (list: string, code: string | undefined): Node | undefined =>
  link(code && `${AUTHORITY}/${list}/${code}`);
const codes = (list: string): string[] => list.split(/\s+/);

const FILE_TYPES = new Set(
  codes(`CSV DOC DOCX GEOJSON GEOTIFF GML GPKG GPX GZIP HTML JPEG JSON KML KMZ NETCDF ODS PARQUET PDF PNG RDF
    SHP TIFF TSV TXT XLS XLSX XML ZIP`),
);
const ACCESS_RIGHTS = new Set(["PUBLIC", "RESTRICTED", "NON_PUBLIC"]);
const THEME_CODES = new Map([...DATA_THEMES].map(([code, label]) => [label.toLowerCase(), code]));
const LANGUAGE_CODES = new Map(
  codes(`ARA BUL CAT CES CYM DAN DEU ELL ENG EST EUS FIN FRA GLE GLG HRV HUN ISL ITA JPN KOR LAV LIT MLT NLD NNO
    NOB NOR POL POR ROH RON RUS SLK SLV SPA SRP SWE TUR UKR ZHO`).map((code) => [
    languageOf(`${AUTHORITY}/language/${code}`),
    code,
  ]),
);

export function languageNode(language: string): Node {
  return (
    coded("language", LANGUAGE_CODES.get(language)) ?? {
      "@type": "dct:LinguisticSystem",
      "rdfs:label": language,
    }
  );
}

export function themeNode(theme: string): Node {
  if (isUrl(theme)) return link(theme);
  return (
    coded("data-theme", THEME_CODES.get(theme.toLowerCase())) ?? {
      "@type": "skos:Concept",
      "skos:prefLabel": theme,
    }
  );
}

export function frequencyNode(frequency: string): Node {
  return (
    coded("frequency", findFrequency(frequency)?.code) ?? {
      "@type": "dct:Frequency",
      "rdfs:label": frequency,
    }
  );
}

export function formatNode(format: string): Node {
  const code = format.toUpperCase();
  return (
    coded("file-type", FILE_TYPES.has(code) ? code : undefined) ?? {
      "@type": "dct:MediaTypeOrExtent",
      "rdfs:label": format,
    }
  );
}

export function mediaTypeNode(mediaType: string): Node {
  return link(`https://www.iana.org/assignments/media-types/${mediaType.replace(/\s*;.*/, "")}`);
}

export function rightsOf(rights: string | undefined): Node {
  if (!rights) return {};
  return ACCESS_RIGHTS.has(rights)
    ? { "dct:accessRights": coded("access-right", rights) }
    : { "dct:rights": { "@type": "dct:RightsStatement", "rdfs:label": rights } };
}
