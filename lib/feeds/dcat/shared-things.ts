import { publicUrl } from "../identity";
import { isBareLink, isNode, link, type Node, type Term, type Value } from "./nodes";

/** Their readers look for an IRI, and would make nothing of a blank node. */
const NEED_IRIS = new Set<string>(
  `adms:status dcat:accessURL dcat:compressFormat dcat:downloadURL dcat:endpointURL dcat:landingPage
  dcat:mediaType dcat:packageFormat dcat:theme dcatap:applicableLegislation dcatap:availability
  dcatap:hvdCategory dct:accessRights dct:accrualPeriodicity dct:format dct:language dct:license`.split(
    /\s+/,
  ),
);

/**
 * In RDF, what one record says under a publisher's or a theme's IRI attaches to every record that links to it.
 * So a thing is described under its IRI only if all that mention it describe it alike, and it is none of ours.
 * Otherwise each record describes a blank node that is the same as it. The records are changed in place.
 */
export function keepRecordsApart(records: Node[]): Node[] {
  const described = new Map<string, { text: string; by: Set<Node> }>();
  const disputed = new Set<string>();
  const links: [id: string, record: Node][] = [];
  const ours = publicUrl("/");

  for (const record of records) {
    rewrite(record, (node, id) => {
      if (id.startsWith(`${record["@id"]}#`)) return node;
      if (isBareLink(node)) {
        links.push([id, record]);
        return node;
      }
      const text = JSON.stringify(node);
      const known = described.get(id) ?? { text, by: new Set<Node>() };
      described.set(id, known);
      known.by.add(record);
      if (known.text !== text || id.startsWith(ours)) disputed.add(id);
      return node;
    });
  }
  for (const [id, record] of links) if (described.get(id)?.by.has(record) === false) disputed.add(id);
  if (disputed.size === 0) return records;

  for (const record of records) {
    rewrite(record, (node, id, predicate) => {
      if (!disputed.has(id) || isBareLink(node) || id.startsWith(`${record["@id"]}#`)) return node;
      if (NEED_IRIS.has(predicate)) return link(id);
      return { ...node, "@id": undefined, "owl:sameAs": [node["owl:sameAs"] ?? [], link(id)].flat() };
    });
  }
  return records;
}

/** Calls `replace` for each node below this one that has an IRI. */
function rewrite(parent: Node, replace: (node: Node, id: string, predicate: Term) => Node): void {
  for (const key in parent) {
    const values = parent[key as Term];
    if (typeof values !== "object") continue;
    const visit = (value: Value): Value => {
      if (!isNode(value)) return value;
      const node = value["@id"] ? replace(value, value["@id"], key as Term) : value;
      rewrite(node, replace);
      return node;
    };
    parent[key as Term] = Array.isArray(values) ? values.map(visit) : visit(values);
  }
}
