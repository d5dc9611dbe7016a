import { duration } from "@/lib/model/dataset/tidy";
import { normaliseDate } from "@/lib/model/text/dates";
import { isUrl } from "@/lib/vocabulary/code-lists";
import { findDistributionStatus } from "@/lib/vocabulary/distribution-statuses";
import { findFileType } from "@/lib/vocabulary/file-types";
import { findFrequency } from "@/lib/vocabulary/frequencies";
import { findLanguage } from "@/lib/vocabulary/languages";
import { iri, type Name } from "@/lib/vocabulary/namespaces";
import { mediaTypeNode } from "./code-lists";
import { date, decimal, isLiteral, isNode, link, type Literal, type Term, typed, type Value } from "./nodes";

// A source's own faults against DCAT-AP, where its meaning is clear. No value is dropped: one that a property
// cannot take goes out under a looser one.

const names = (list: string): Term[] => list.trim().split(/\s+/) as Term[];

const TAKE_NODES = new Set(
  names(`adms:identifier adms:sample adms:status dcat:accessService dcat:accessURL dcat:compressFormat
    dcat:contactPoint dcat:downloadURL dcat:endpointDescription dcat:endpointURL dcat:hasVersion dcat:landingPage
    dcat:mediaType dcat:packageFormat dcat:qualifiedRelation dcatap:applicableLegislation dcatap:availability
    dcatap:hvdCategory dct:accessRights dct:accrualPeriodicity dct:conformsTo dct:creator dct:format
    dct:hasVersion dct:isReferencedBy dct:language dct:license dct:provenance dct:publisher dct:relation
    dct:rights dct:source dct:spatial dct:temporal dct:type foaf:page odrl:hasPolicy prov:qualifiedAttribution
    prov:wasGeneratedBy vcard:hasURL`),
);

/** For each property that takes one value, where any more go. */
const TAKE_ONE = new Map<Term, Name>([
  ["adms:status", "schema:creativeWorkStatus"],
  ["dcat:bbox", "gsp:hasSerialization"],
  ["dcat:byteSize", "schema:contentSize"],
  ["dcat:centroid", "gsp:hasSerialization"],
  ["dcat:mediaType", "schema:encodingFormat"],
  ["dcat:spatialResolutionInMeters", "geodcatap:spatialResolutionAsText"],
  ["dcat:temporalResolution", "rdfs:comment"],
  ["dcat:version", "schema:version"],
  ["dct:accessRights", "dc:rights"],
  ["dct:accrualPeriodicity", "dct:accrualPolicy"],
  ["dct:format", "schema:encodingFormat"],
  ["dct:issued", "dc:date"],
  ["dct:license", "schema:license"],
  ["dct:modified", "dc:date"],
  ["dct:publisher", "dc:publisher"],
  ["dct:rights", "dc:rights"],
  ["locn:geometry", "gsp:hasSerialization"],
  ["spdx:checksum", "rdfs:seeAlso"],
  ["vcard:hasEmail", "schema:email"],
  ["vcard:hasURL", "schema:url"],
]);

const asDate = (text: string): Literal | undefined => date(normaliseDate(text));

const TAKE_DATATYPES = new Map<Term, (text: string) => Literal | undefined>([
  ["dct:issued", asDate],
  ["dct:modified", asDate],
  ["dcat:byteSize", (text) => typed(/^(\d+)(?:\.0*)?$/.exec(text)?.[1], "xsd:nonNegativeInteger")],
  ["dcat:spatialResolutionInMeters", (text) => (Number(text) >= 0 ? decimal(Number(text)) : undefined)],
  ["dcat:temporalResolution", (text) => typed(duration(text), "xsd:duration")],
]);

function asMediaType(text: string): string | undefined {
  const type = /^[a-z]+\/[\w.+-]+$/.test(text) ? text : findFileType(text)?.mediaType;
  return type && !text.includes("iana.org") ? mediaTypeNode(type)["@id"] : undefined;
}

const TAKE_CODES = new Map<Term, (text: string) => string | undefined>([
  ["adms:status", (text) => findDistributionStatus(text)?.uri],
  ["dcat:compressFormat", asMediaType],
  ["dcat:mediaType", asMediaType],
  ["dcat:packageFormat", asMediaType],
  ["dct:accrualPeriodicity", (text) => findFrequency(text)?.uri],
  ["dct:format", (text) => findFileType(text)?.uri],
  ["dct:language", (text) => findLanguage(text)?.uri],
]);

/** Classes whose members must have a property. A node that lacks it goes out with no class. */
export const DEMANDS = new Map<string, Name>([
  [iri("foaf:Agent"), "foaf:name"],
  [iri("skos:Concept"), "skos:prefLabel"],
  [iri("skos:ConceptScheme"), "dct:title"],
]);

const textOf = (value: Value): string | undefined =>
  typeof value === "string" ? value : isLiteral(value) ? value["@value"] : undefined;

export function mend(predicate: Term, values: Value[]): [Term, Value][] {
  const looser = TAKE_ONE.get(predicate);
  const asDatatype = TAKE_DATATYPES.get(predicate);
  const asCode = TAKE_CODES.get(predicate);
  const coded = values.map(
    (value) => link(asCode?.((isNode(value) ? value["@id"] : textOf(value)) ?? "")) ?? value,
  );
  let isTaken = false;
  return (TAKE_NODES.has(predicate) ? asNodes(coded) : bestFirst(coded)).map((value) => {
    const fitting = asDatatype ? asDatatype(textOf(value) ?? "none") : value;
    if (looser && (isTaken || !fitting)) return [looser, value];
    isTaken = true;
    return [predicate, fitting ?? value];
  });
}

/** An address becomes a link, and words a node's label. Words in several languages are one node's. */
function asNodes(values: Value[]): Value[] {
  const isWords = (value: Value): boolean => !isNode(value) && !isUrl(textOf(value) ?? "");
  const words = values.filter(isWords);
  const languages = new Set(words.map((value) => isLiteral(value) && value["@language"]).filter(Boolean));
  const labels = words.length > 0 && languages.size === words.length ? [words] : words;
  return [
    ...values.filter((value) => !isWords(value)).map((value) => link(textOf(value)) ?? value),
    ...labels.map((label) => ({ "rdfs:label": label })),
  ];
}

/** Of a shape's spellings, WKT is the one that every reader knows. */
function bestFirst(values: Value[]): Value[] {
  const isWkt = (value: Value): number => Number(isLiteral(value) && value["@type"] === "gsp:wktLiteral");
  return values.toSorted((a, b) => isWkt(b) - isWkt(a));
}
