import type { PublicDataset } from "@/lib/catalog/public-datasets";
import {
  type Area,
  type Concept,
  type DatasetDocument,
  kindOf,
  type Relation,
} from "@/lib/model/dataset/dataset";
import { licenseLabel } from "@/lib/model/dataset/labels";
import { ACCESS_NAMES } from "@/lib/vocabulary/access-rights";
import { NOTES } from "@/lib/vocabulary/datacite";
import { languageTag } from "@/lib/vocabulary/languages";
import { element } from "../../xml";
import { areasOf, fileStatements, mainFirst, periodsOf, tagsOf } from "../common-parts";
import { XSI } from "../dublin-core";
import { agents } from "./agents";
import { identifiers, related } from "./identifiers";
import { anyUri, type Attributes, group, leaf } from "./markup";

export const OAI_DATACITE = {
  metadataPrefix: "oai_datacite",
  schema: "https://schema.datacite.org/meta/kernel-4.7/metadata.xsd",
  metadataNamespace: "http://datacite.org/schema/kernel-4",
};

const ATTRIBUTES = {
  xmlns: OAI_DATACITE.metadataNamespace,
  "xmlns:xsi": XSI,
  "xsi:schemaLocation": `${OAI_DATACITE.metadataNamespace} ${OAI_DATACITE.schema}`,
};
const GENERAL_TYPES = { dataset: "Dataset", series: "Collection", service: "Service" };

export function datacite(dataset: PublicDataset, relations: Relation[]): string {
  const { document } = dataset;
  const kind = kindOf(document);
  const elements = [
    ...identifiers(dataset),
    group(
      "titles",
      mainFirst(document, "title").map(({ text, language }, place) =>
        leaf("title", text, { "xml:lang": language, titleType: place > 0 ? "TranslatedTitle" : undefined }),
      ),
    ),
    ...agents(dataset),
    ...dates(dataset),
    leaf("resourceType", kind === "series" ? NOTES.series : GENERAL_TYPES[kind], {
      resourceTypeGeneral: GENERAL_TYPES[kind],
    }),
    group("subjects", subjects(document)),
    leaf("language", document.languages.map(languageTag).find(Boolean)),
    ...related(document, relations),
    group(
      "formats",
      [...new Set(document.distributions.map(({ mediaType, format }) => mediaType ?? format))].map((format) =>
        leaf("format", format),
      ),
    ),
    leaf("version", document.version),
    group("rightsList", rights(document)),
    group("descriptions", [
      ...mainFirst(document, "description").map(({ text, language }) =>
        leaf("description", text, { descriptionType: "Abstract", "xml:lang": language }),
      ),
      leaf("description", document.lineage, { descriptionType: "Methods" }),
    ]),
    group("geoLocations", areasOf(document).map(geoLocation)),
  ];
  return element("resource", elements.join(""), ATTRIBUTES);
}

/** The year is mandatory. Where the source gives none, a date says what stands in for it. */
function dates({ document, createdAt }: PublicDataset): string[] {
  const { issued, created, modified } = document;
  const standIn = created ?? modified ?? createdAt.toISOString().slice(0, 10);
  return [
    leaf("publicationYear", (issued ?? standIn).slice(0, 4)),
    group("dates", [
      leaf("date", issued, { dateType: "Issued" }),
      leaf("date", created, { dateType: "Created" }),
      leaf("date", modified, { dateType: "Updated" }),
      ...periodsOf(document).map(({ start = "", end = "" }) =>
        leaf("date", `${start}/${end}`, { dateType: "Coverage" }),
      ),
      leaf("date", issued ? undefined : standIn, { dateType: "Other", dateInformation: NOTES.undated }),
    ]),
  ];
}

function subjects(document: DatasetDocument): string[] {
  const concepts = new Map(document.concepts?.map((concept) => [concept.label, concept]));
  const themes = new Set(document.themes);
  const known = (concept: Concept | undefined): Attributes => ({
    subjectScheme: concept?.scheme?.title,
    schemeURI: anyUri(concept?.scheme?.url),
    valueURI: anyUri(concept?.uri),
  });
  const linked = new Set([...concepts.values()].map(({ uri }) => uri));
  return [
    ...mainFirst(document, "keywords").map(({ text, language }) =>
      leaf("subject", text, {
        ...known(themes.has(text) ? undefined : concepts.get(text)),
        "xml:lang": language,
      }),
    ),
    ...document.themes.map((theme) => {
      const attributes = known(concepts.get(theme));
      return leaf("subject", theme, {
        ...attributes,
        subjectScheme: attributes.subjectScheme ?? NOTES.themes,
      });
    }),
    ...tagsOf(document).map((uri) =>
      linked.has(uri) ? "" : leaf("subject", uri, { valueURI: anyUri(uri) }),
    ),
  ];
}

function rights(document: DatasetDocument): string[] {
  const { license, accessRights } = document;
  return [
    leaf("rights", license && (license.title ?? licenseLabel(document)), {
      rightsURI: anyUri(license?.url),
      rightsIdentifier: license?.id,
    }),
    leaf("rights", document.rights),
    accessRights ? element("rights", "", { rightsURI: ACCESS_NAMES[accessRights].openaire }) : "",
    ...document.distributions.flatMap(fileStatements).map((statement) => leaf("rights", statement)),
  ];
}

function geoLocation({ place, bbox }: Area): string {
  const sides = ["westBoundLongitude", "southBoundLatitude", "eastBoundLongitude", "northBoundLatitude"];
  const box = group(
    "geoLocationBox",
    sides.map((side, index) => leaf(side, bbox?.[index])),
  );
  return group("geoLocation", [leaf("geoLocationPlace", place), box]);
}
