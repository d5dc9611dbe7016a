import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { type Area, kindOf, type Period, type Relation, type Translation } from "@/lib/model/dataset/dataset";
import { NOTES } from "@/lib/vocabulary/datacite";
import { NAMESPACES } from "@/lib/vocabulary/namespaces";
import { identifiersOf } from "../identity";
import { element, xmlText } from "../xml";
import { areasOf, fileStatements, mainFirst, periodsOf, statementsOf, tagsOf } from "./common-parts";

export const OAI_DC = {
  metadataPrefix: "oai_dc",
  schema: "http://www.openarchives.org/OAI/2.0/oai_dc.xsd",
  metadataNamespace: "http://www.openarchives.org/OAI/2.0/oai_dc/",
};
export const XSI = "http://www.w3.org/2001/XMLSchema-instance";

const ATTRIBUTES = {
  "xmlns:oai_dc": OAI_DC.metadataNamespace,
  "xmlns:dc": NAMESPACES.dc,
  "xmlns:xsi": XSI,
  "xsi:schemaLocation": `${OAI_DC.metadataNamespace} ${OAI_DC.schema}`,
};

const TYPES = { dataset: ["Dataset"], series: ["Collection", NOTES.series], service: ["Service"] };

export function dublinCore(dataset: PublicDataset, relations: Relation[]): string {
  return element("oai_dc:dc", Object.values(dublinCoreElements(dataset, relations)).join(""), ATTRIBUTES);
}

/** The markup for each of Dublin Core's fifteen elements, by its name. */
export function dublinCoreElements(dataset: PublicDataset, relations: Relation[]): Record<string, string> {
  const { document } = dataset;
  const { distributions, contributors = [], service } = document;
  const elements: Record<string, string> = {};
  const add = (name: string, text: string | undefined, language?: string): void => {
    if (text)
      elements[name] =
        (elements[name] ?? "") +
        element(name, xmlText(text), language ? { "xml:lang": language } : undefined);
  };
  const plain = (name: string, values: (string | undefined)[]): void =>
    new Set(values).forEach((value) => add(name, value));
  const tagged = (name: string, field: keyof Translation): void =>
    mainFirst(document, field).forEach(({ text, language }) => add(name, text, language));
  const targets = (isSource: boolean): string[] =>
    relations.filter(({ type }) => (type === "isDerivedFrom") === isSource).map(({ target }) => target);

  tagged("dc:title", "title");
  plain(
    "dc:creator",
    document.creators.map(({ name }) => name),
  );
  tagged("dc:subject", "keywords");
  plain("dc:subject", [...document.themes, ...tagsOf(document)]);
  tagged("dc:description", "description");
  plain("dc:publisher", [document.publisher?.name]);
  plain(
    "dc:contributor",
    contributors.map(({ name }) => name),
  );
  // Readers take the earliest date for that of issue, so the date of creation stands only in its place.
  plain("dc:date", [document.issued ?? document.created, document.modified]);
  plain("dc:type", TYPES[kindOf(document)]);
  plain(
    "dc:format",
    distributions.map(({ mediaType, format }) => mediaType ?? format),
  );
  plain("dc:identifier", [document.landingPage, ...identifiersOf(dataset)]);
  plain("dc:source", [document.lineage, ...targets(true)]);
  plain("dc:language", document.languages);
  plain("dc:relation", [
    ...distributions.map(({ downloadUrl, accessUrl }) => downloadUrl ?? accessUrl),
    service?.endpointDescription ?? service?.endpointUrl,
    ...targets(false),
  ]);
  plain("dc:coverage", [...areasOf(document).flatMap(dcmiArea), ...periodsOf(document).map(dcmiPeriod)]);
  plain("dc:rights", [...statementsOf(document), ...distributions.flatMap(fileStatements)]);
  return elements;
}

function dcmiArea({ place, bbox }: Area): (string | undefined)[] {
  const [west, south, east, north] = bbox ?? [];
  return [place, bbox && `northlimit=${north}; eastlimit=${east}; southlimit=${south}; westlimit=${west}`];
}

const dcmiPeriod = ({ start, end }: Period): string =>
  [start && `start=${start}`, end && `end=${end}`].filter(Boolean).join("; ");
