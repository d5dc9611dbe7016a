import type { Citation, Concept, Conformance, DatasetDocument } from "@/lib/model/dataset/dataset";
import { isUrl } from "@/lib/vocabulary/code-lists";
import { RELATION_PROPERTIES, THEME_FRAGMENT } from "@/lib/vocabulary/dcat-properties";
import type { Name } from "@/lib/vocabulary/namespaces";
import { euThemesOf, findInspireTheme, findTheme, findTopicCategory } from "@/lib/vocabulary/themes";
import { roleNode } from "./ap-agents";
import type { Whole } from "./ap-distribution";
import { date, link, type Node } from "./nodes";

// What a dataset points at: standards, thesauri and their concepts, and other resources.

export function citationNode({ id, title, url, issued }: Citation, type?: Name): Node {
  if (url && !id && !title && !issued) return link(url);
  return {
    ...link(url),
    "@type": type,
    "dct:identifier": id,
    "dct:title": title,
    "dct:issued": date(issued),
  };
}

const INSPIRE_DEGREES = "http://inspire.ec.europa.eu/metadata-codelist/DegreeOfConformity/";

/** `dct:conformsTo` says that it conforms. Any other result is written as GeoDCAT-AP has it. */
export function conformanceOf(standards: Conformance[] = []): Node {
  const standard = (one: Conformance): Node => citationNode(one, "dct:Standard");
  return {
    "dct:conformsTo": standards.filter(({ result }) => !result).map(standard),
    "prov:wasUsedBy": standards
      .filter(({ result }) => result)
      .map((one) => ({
        "@type": "prov:Activity",
        "prov:qualifiedAssociation": { "prov:hadPlan": { "prov:wasDerivedFrom": standard(one) } },
        "prov:generated": {
          "dct:type": link(INSPIRE_DEGREES + (one.result === "failed" ? "notConformant" : "notEvaluated")),
        },
      })),
  };
}

function conceptNode({ label, uri, scheme }: Concept): Node {
  return {
    ...link(uri),
    "@type": "skos:Concept",
    "skos:prefLabel": label,
    "skos:inScheme": scheme && citationNode(scheme, scheme.title ? "skos:ConceptScheme" : undefined),
  };
}

export function themesOf({ themes, concepts = [] }: DatasetDocument, datasetUri: string): Node {
  const nodes = new Map<string | undefined, Node>(euThemesOf(themes).map(({ uri }) => [uri, link(uri)]));
  for (const label of themes) {
    const concept = concepts.find((one) => one.label === label);
    if (!concept?.uri && findTheme(label)) continue;
    const uri =
      concept?.uri ??
      (isUrl(label) ? label : (findInspireTheme(label) ?? findTopicCategory(label))?.uri) ??
      datasetUri + THEME_FRAGMENT + encodeURIComponent(label);
    if (!nodes.has(uri)) nodes.set(uri, uri === label ? link(uri) : conceptNode({ ...concept, label, uri }));
  }
  return {
    "dcat:theme": [...nodes.values()],
    "dct:subject": concepts.filter(({ label }) => !themes.includes(label)).map(conceptNode),
  };
}

export function relationsOf({ document, ownUri }: Whole): Node {
  const node: Record<string, Node[]> = {};
  for (const { type, target, title } of document.relations ?? []) {
    const own = ownUri(target);
    const url = own ?? (/^(?:https?|ftp|urn|doi|info):\S+$/i.test(target) ? target : undefined);
    const other = citationNode({ url, id: url ? undefined : target, title: own ? undefined : title });
    const name = RELATION_PROPERTIES.get(type);
    (node[name ?? "dcat:qualifiedRelation"] ??= []).push(
      name ? other : { "@type": "dcat:Relationship", "dct:relation": other, "dcat:hadRole": roleNode(type) },
    );
  }
  return node;
}
