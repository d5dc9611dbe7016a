import type { DatasetKind, Loose, Relation } from "@/lib/model/dataset/dataset";
import type { XmlElement } from "@/lib/xml/element";
import { isUrl } from "../shared/xml/links";
import { identifierOf, value } from "./values";

/** ISO's types of association. The others say only that two things are related. */
const ASSOCIATIONS = new Map([
  ["largerWorkCitation", "isPartOf"],
  ["isComposedOf", "hasPart"],
  ["crossReference", "references"],
  ["source", "isDerivedFrom"],
  ["dependency", "requires"],
  ["revisionOf", "isNewVersionOf"],
]);

/** A catalog's link to one of its own records: a CSW request, or GeoNetwork's API. */
const RECORD_LINKS = [
  /^(?=.*GetRecordById).*?[?&]id=([\w.:-]+)(?:[&#]|$)/i,
  /\/api\/records\/([\w.:-]+)(?:[/?#]|$)/,
];

export function readRelations(
  record: XmlElement,
  identification: XmlElement,
  kind: DatasetKind,
): Loose<Relation>[] {
  // Only datasets and series can be members of a series.
  const toParent = kind === "service" ? "isPartOf" : "inSeries";
  return [
    { type: toParent, target: value(record, "parentIdentifier") },
    ...record.all("parentMetadata").map((parent) => ({ type: toParent, ...otherIn(parent) })),
    ...identification
      .all("operatesOn|operatedDataset")
      .map((served) => ({ type: "servesDataset", ...otherIn(served) })),
    ...identification.all("aggregationInfo|associatedResource/*").map(associationOf),
  ];
}

function associationOf(association: XmlElement): Loose<Relation> {
  const [record, named] = ["metadataReference", "aggregateDataSetName|name"].map((path) =>
    otherIn(association.one(path)),
  );
  return {
    type: ASSOCIATIONS.get(value(association, "associationType") ?? ""),
    target: record?.target ?? identifierOf(association.one("aggregateDataSetIdentifier/*")) ?? named?.target,
    title: named?.title ?? record?.title,
  };
}

/** What a property links to, cites, or describes in place. */
function otherIn(property: XmlElement | undefined): { target?: string; title?: string } {
  if (!property) return {};
  const citation = property.one("*/citation/*") ?? property.one("*");
  const href = property.attribute("href");
  const recordId = href && RECORD_LINKS.map((pattern) => pattern.exec(href)?.[1]).find(Boolean);
  return {
    // Beside a link to a registry, `uuidref` is a code within that registry, and may be as bare as "0".
    target:
      recordId ??
      (isUrl(href) ? href : undefined) ??
      property.attribute("uuidref") ??
      identifierOf(citation?.one("identifier/*")) ??
      value(citation, "onlineResource/*/linkage"),
    title: property.attribute("title") ?? value(citation, "title"),
  };
}
