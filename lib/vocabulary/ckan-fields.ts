import { iri } from "./namespaces";

// The names of ckanext-dcat, for the CKAN harvester and the CKAN API alike.

export const PACKAGE_TYPES = {
  dataset: "dataset",
  series: "dataset_series",
  service: "data_service",
} as const;

/** The field that lists the targets of each type of relation. Any other is in `qualified_relation`. */
export const RELATION_FIELDS = [
  ["inSeries", "in_series"],
  ["servesDataset", "serves_dataset"],
  ["hasVersion", "has_version"],
  ["isVersionOf", "is_version_of"],
  ["isReferencedBy", "is_referenced_by"],
  ["isDocumentedBy", "documentation"],
] as const;

export interface StatementField {
  field: string;
  predicate: `${string}:${string}`;
  isList?: true;
  /** Of its literals. Without one, its values are links. */
  datatype?: string;
}

const property = (name: Parameters<typeof iri>[0]): StatementField["predicate"] =>
  iri(name) as StatementField["predicate"];

/** The fields of a resource that a distribution keeps as statements. */
export const RESOURCE_STATEMENTS: StatementField[] = [
  { field: "conforms_to", predicate: property("dct:conformsTo"), isList: true },
  { field: "documentation", predicate: property("foaf:page"), isList: true },
  { field: "applicable_legislation", predicate: property("dcatap:applicableLegislation"), isList: true },
  { field: "availability", predicate: property("dcatap:availability") },
  { field: "compress_format", predicate: property("dcat:compressFormat") },
  { field: "package_format", predicate: property("dcat:packageFormat") },
  {
    field: "temporal_resolution",
    predicate: property("dcat:temporalResolution"),
    datatype: iri("xsd:duration"),
  },
  {
    field: "spatial_resolution_in_meters",
    predicate: property("dcat:spatialResolutionInMeters"),
    datatype: iri("xsd:decimal"),
  },
];
