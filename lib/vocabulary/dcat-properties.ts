import type { Name } from "./namespaces";

/** The types of relation that DCAT has a property for. Any other is a `dcat:qualifiedRelation`. */
export const RELATION_PROPERTIES = new Map<string, Name>([
  ["inSeries", "dcat:inSeries"],
  ["servesDataset", "dcat:servesDataset"],
  ["isPartOf", "dct:isPartOf"],
  ["hasPart", "dct:hasPart"],
  ["hasVersion", "dcat:hasVersion"],
  ["isVersionOf", "dcat:isVersionOf"],
  ["isNewVersionOf", "dcat:previousVersion"],
  ["obsoletes", "dct:replaces"],
  ["isObsoletedBy", "dct:isReplacedBy"],
  ["isDerivedFrom", "dct:source"],
  ["references", "dct:references"],
  ["isReferencedBy", "dct:isReferencedBy"],
  ["requires", "dct:requires"],
  ["isRequiredBy", "dct:isRequiredBy"],
  ["isDocumentedBy", "foaf:page"],
  ["relation", "dct:relation"],
]);

/** DCAT-AP wants an IRI for a theme. One that is only words is named by its dataset's IRI, this, and the words. */
export const THEME_FRAGMENT = "#theme=";

/** The properties that each of a dataset's fields is read from in RDF. DCAT's own comes first. */
export const PROPERTIES = {
  title: ["dct:title", "dc:title", "schema:name", "rdfs:label"],
  description: ["dct:description", "dc:description", "schema:description", "rdfs:comment"],
  keywords: ["dcat:keyword", "schema:keywords"],
  themes: ["dcat:theme", "dct:subject"],
  publisher: ["dct:publisher", "dc:publisher", "schema:publisher"],
  creators: ["dct:creator", "dc:creator", "schema:creator"],
  contacts: ["dcat:contactPoint", "adms:contactPoint", "schema:contactPoint"],
  contributors: ["prov:qualifiedAttribution"],
  license: ["dct:license", "schema:license"],
  rights: ["dct:rights", "dc:rights"],
  accessRights: ["dct:accessRights"],
  issued: ["dct:issued", "dct:created", "schema:datePublished", "schema:dateCreated"],
  modified: ["dct:modified", "schema:dateModified"],
  created: ["dct:created"],
  updateFrequency: ["dct:accrualPeriodicity", "dct:accrualPolicy"],
  version: ["dcat:version", "owl:versionInfo", "adms:version", "schema:version"],
  languages: ["dct:language", "dc:language"],
  spatial: ["dct:spatial"],
  areas: ["dct:spatial"],
  temporal: ["dct:temporal"],
  periods: ["dct:temporal"],
  identifiers: ["dct:identifier", "adms:identifier", "owl:sameAs"],
  landingPage: ["dcat:landingPage", "foaf:homepage", "foaf:page", "schema:url"],
  distributions: ["dcat:distribution", "void:dataDump", "void:sparqlEndpoint"],
  extras: ["schema:additionalProperty", "adms:versionNotes"],
  service: ["dcat:endpointURL", "dcat:endpointDescription", "schema:serviceType"],
  relations: [...RELATION_PROPERTIES.values(), "dcat:qualifiedRelation"],
  concepts: ["dct:subject"],
  groups: ["schema:isPartOf"],
  lineage: ["dct:provenance"],
  conformsTo: ["dct:conformsTo", "prov:wasUsedBy"],
  resolution: ["dcat:spatialResolutionInMeters", "dcat:temporalResolution", "dqv:hasQualityMeasurement"],
  referenceSystems: ["geodcatap:referenceSystem"],
  thumbnails: ["foaf:depiction", "schema:thumbnailUrl"],
  legislation: ["dcatap:applicableLegislation"],
  hvdCategories: ["dcatap:hvdCategory"],
} satisfies Record<string, Name[]>;
