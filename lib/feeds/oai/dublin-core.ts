import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { NAMESPACES } from "@/lib/harvesters/rdf/vocabulary";
import type { Translation } from "@/lib/model/dataset";
import { identifiersOf } from "../identity";
import { taggedTexts } from "../texts";
import { element, xmlText } from "../xml";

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

export function dublinCore(dataset: PublicDataset): string {
  const { document } = dataset;
  const { license, spatial, temporal, distributions } = document;
  const plain = (name: string, ...values: (string | undefined)[]): string =>
    [...new Set(values)].map((value) => (value ? element(`dc:${name}`, xmlText(value)) : "")).join("");
  const tagged = (name: string, field: keyof Translation): string => {
    // Clients take the first of each element, so the main text goes first.
    const main = [document[field]].flat();
    return taggedTexts(document, field)
      .sort((a, b) => Number(main.includes(b.text)) - Number(main.includes(a.text)))
      .map(({ text, language }) => element(`dc:${name}`, xmlText(text), { "xml:lang": language }))
      .join("");
  };
  const [west, south, east, north] = spatial?.bbox ?? [];
  const box =
    spatial?.bbox && `northlimit=${north}; eastlimit=${east}; southlimit=${south}; westlimit=${west}`;
  const period =
    temporal &&
    [temporal.start && `start=${temporal.start}`, temporal.end && `end=${temporal.end}`]
      .filter(Boolean)
      .join("; ");

  const elements = [
    tagged("title", "title"),
    plain("creator", ...document.creators.map(({ name }) => name)),
    tagged("subject", "keywords"),
    plain("subject", ...document.themes),
    tagged("description", "description"),
    plain("publisher", document.publisher?.name),
    plain("date", document.issued, document.modified),
    plain("type", "Dataset"),
    plain("format", ...distributions.map(({ mediaType, format }) => mediaType ?? format)),
    plain("identifier", document.landingPage, ...identifiersOf(dataset)),
    plain("language", ...document.languages),
    plain("relation", ...distributions.map(({ downloadUrl, accessUrl }) => downloadUrl ?? accessUrl)),
    plain("coverage", spatial?.place, box, period),
    plain("rights", license?.url ?? license?.title ?? license?.id, document.rights),
  ];
  return element("oai_dc:dc", elements.join(""), ATTRIBUTES);
}
