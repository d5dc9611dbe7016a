import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { resolveRelations } from "@/lib/catalog/relations";
import {
  type Area,
  type DatasetDocument,
  type DatasetKind,
  kindOf,
  type Period,
  type Translation,
} from "@/lib/model/dataset/dataset";
import { isUrl } from "@/lib/vocabulary/code-lists";
import { iri, type Name } from "@/lib/vocabulary/namespaces";
import { datasetUri, identifiersOf } from "../identity";
import { geometryOf, wktOf } from "../shapes";
import { taggedTexts } from "../texts";
import { agentNode, attributionNode, contactNode } from "./ap-agents";
import { distributionNodes, endpointOf, type Whole } from "./ap-distribution";
import { citationNode, conformanceOf, relationsOf, themesOf } from "./ap-references";
import { describedTerms, frequencyOf, languagesOf, linkedTerms } from "./code-lists";
import { withStatements } from "./kept-statements";
import {
  date,
  decimal,
  isLiteral,
  isNode,
  link,
  type Node,
  typed,
  type Value,
  propertyValues,
} from "./nodes";
import { keepRecordsApart } from "./shared-things";

const CLASSES: Record<DatasetKind, Name> = {
  dataset: "dcat:Dataset",
  series: "dcat:DatasetSeries",
  service: "dcat:DataService",
};

/** Datasets, series and services in DCAT-AP 3, for one document. */
export async function apRecords(datasets: PublicDataset[]): Promise<Node[]> {
  return keepRecordsApart(await apRecordsAlone(datasets));
}

/** The same, where each will be a document of its own. */
export async function apDocuments(datasets: PublicDataset[]): Promise<Node[][]> {
  return (await apRecordsAlone(datasets)).map((record) => keepRecordsApart([record]));
}

async function apRecordsAlone(datasets: PublicDataset[]): Promise<Node[]> {
  const resolve = await resolveRelations(datasets.map(withServicesAsRelations));
  return datasets.map((dataset) =>
    apRecord(dataset, (target) => {
      const id = resolve(dataset, target);
      return id && datasetUri(id);
    }),
  );
}

/** A distribution's service may be a record here too. */
function withServicesAsRelations(dataset: PublicDataset): PublicDataset {
  const { document } = dataset;
  const services = document.distributions.flatMap(({ service }) =>
    service?.uri ? { type: "accessService", target: service.uri } : [],
  );
  if (services.length === 0) return dataset;
  return { ...dataset, document: { ...document, relations: [...(document.relations ?? []), ...services] } };
}

function apRecord(dataset: PublicDataset, ownUri: Whole["ownUri"]): Node {
  const { document } = dataset;
  const [uri, ...others] = identifiersOf(dataset);
  const whole = { uri, document, ownUri };
  const isService = document.kind === "service";
  const texts = (field: keyof Translation): Value[] =>
    taggedTexts(document, field).map(({ text, language }) =>
      language ? { "@value": text, "@language": language } : text,
    );
  const descriptions = texts("description");

  const fields: Node = {
    "@id": uri,
    "@type": CLASSES[kindOf(document)],
    "dct:title": texts("title"),
    // The profile demands one.
    "dct:description": descriptions.length ? descriptions : document.title,
    "dcat:keyword": texts("keywords"),
    ...themesOf(document, uri),
    "dct:publisher": document.publisher && agentNode(document.publisher),
    "dct:creator": document.creators.map(agentNode),
    "dcat:contactPoint": document.contacts.map(contactNode),
    "prov:qualifiedAttribution": document.contributors?.map(attributionNode),
    ...(isService ? linkedTerms(document) : describedTerms(document)),
    "dct:created": date(document.created),
    "dct:issued": date(document.issued),
    "dct:modified": date(document.modified),
    ...frequencyOf(document.updateFrequency),
    "dcat:version": document.version,
    ...languagesOf(document.languages),
    "dct:spatial": (document.areas ?? [document.spatial ?? []].flat()).map(locationNode),
    "dct:temporal": (document.periods ?? [document.temporal ?? []].flat()).map(periodNode),
    "dcat:landingPage": link(document.landingPage ?? uri),
    ...(isService &&
      endpointOf(document.service, document.distributions[0]?.accessUrl ?? document.landingPage ?? uri)),
    ...relationsOf(whole),
    "schema:isPartOf": document.groups?.map((group) => citationNode(group)),
    "dct:provenance": document.lineage && {
      "@type": "dct:ProvenanceStatement",
      "rdfs:label": document.lineage,
    },
    ...conformanceOf(document.conformsTo),
    ...resolutionOf(document),
    "foaf:depiction": document.thumbnails?.map((image) => citationNode(image)),
    "dcatap:applicableLegislation": document.legislation?.map((law) => link(law)),
    "dcatap:hvdCategory": document.hvdCategories?.map((category) => link(category)),
    ...extrasOf(document),
  };
  const record = withStatements(fields, document.statements);
  return {
    ...record,
    "dct:identifier": uri,
    "adms:identifier": identifierNodes(uri, others, [record["adms:identifier"] ?? []].flat()),
    "dcat:distribution": distributionNodes(whole),
  };
}

/** Each has an IRI, because CKAN would store a blank node's random label. */
function identifierNodes(uri: string, others: string[], kept: Value[]): Node[] {
  const described = kept.filter(isNode);
  const notationOf = (node: Node): string | undefined => {
    const [notation] = [node["skos:notation"] ?? []].flat();
    return typeof notation === "object" ? (isLiteral(notation) ? notation["@value"] : undefined) : notation;
  };
  return others.map((other) => ({
    "@type": "adms:Identifier",
    "skos:notation": other,
    ...described.find((node) => notationOf(node) === other),
    "@id": `${uri}#identifier=${encodeURIComponent(other)}`,
  }));
}

function locationNode({ bbox, place, uri }: Area): Node {
  const geometry = bbox && geometryOf(bbox);
  // A place that came as an IRI alone is called by the end of it.
  if (uri && !geometry && (!place || uri.endsWith(place))) return link(uri);
  return {
    ...link(uri),
    "@type": "dct:Location",
    "skos:prefLabel": place,
    "dcat:bbox": typed(geometry && wktOf(geometry), "gsp:wktLiteral"),
    "locn:geometry": typed(geometry && JSON.stringify(geometry), "gsp:geoJSONLiteral"),
  };
}

function periodNode({ start, end }: Period): Node {
  return { "@type": "dct:PeriodOfTime", "dcat:startDate": date(start), "dcat:endDate": date(end) };
}

function resolutionOf({ resolution, referenceSystems }: DatasetDocument): Node {
  return {
    "dcat:spatialResolutionInMeters": decimal(resolution?.metres),
    "dcat:temporalResolution": typed(resolution?.duration, "xsd:duration"),
    "dqv:hasQualityMeasurement": resolution?.scale
      ? {
          "@type": "dqv:QualityMeasurement",
          "dqv:isMeasurementOf": link(iri("geodcatap:spatialResolutionAsScale")),
          "dqv:value": decimal(1 / resolution.scale),
        }
      : undefined,
    "geodcatap:referenceSystem": referenceSystems?.map((system) =>
      citationNode(isUrl(system) ? { url: system } : { id: system }, "dct:Standard"),
    ),
  };
}

function extrasOf({ extras }: DatasetDocument): Node {
  const { version_notes: notes, ...others } = extras ?? {};
  return {
    "adms:versionNotes": notes,
    "schema:additionalProperty": propertyValues(others),
  };
}
