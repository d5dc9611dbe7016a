import {
  ALL_DATASETS,
  DATA_SERVICE,
  DCAT_DATASETS,
  type Name,
  NAMESPACES,
} from "../../vocabulary/namespaces";
import { VOID_PARTS } from "../rdf/entries";
import type { SparqlOptions } from "./options";

/** Says in which graphs a pattern is matched. */
export type Scope = (pattern: string) => string;

export const DEFAULT_GRAPH: Scope = (pattern) => pattern;
/** For stores that leave their named graphs out of the default one. */
export const EVERY_GRAPH: Scope = (pattern) => `{ ${pattern} } UNION { GRAPH ?g { ${pattern} } }`;
export const oneGraph =
  (graph: string): Scope =>
  (pattern) =>
    `GRAPH <${graph}> { ${pattern} }`;

/** Links that are followed from a dataset. Any other could lead to the data itself. */
const LINKS: Name[] = [
  "dcat:distribution",
  "dcat:contactPoint",
  "dcat:theme",
  "dct:publisher",
  "dct:creator",
  "dct:license",
  "dct:rights",
  "dct:accessRights",
  "dct:spatial",
  "dct:temporal",
  "dct:language",
  "dct:accrualPeriodicity",
  "dct:provenance",
  "dct:conformsTo",
  "adms:identifier",
  "dcat:qualifiedRelation",
  "prov:qualifiedAttribution",
];
const FURTHER_LINKS: Name[] = [
  "dct:format",
  "dcat:mediaType",
  "dct:license",
  "dct:rights",
  "dct:accessRights",
  "dct:conformsTo",
  "dcat:accessService",
  "spdx:checksum",
  "prov:agent",
  "vcard:hasEmail",
  "vcard:hasTelephone",
  "locn:geometry",
  "time:hasBeginning",
  "time:hasEnd",
];
/** Properties that hold a dataset's content or statistics, by the thousand. */
const BULK: Name[] = [...VOID_PARTS, "void:subset", "schema:hasPart", "dct:hasPart"];

export const ANYTHING = "SELECT ?d WHERE { ?d ?p ?o } LIMIT 1";

const bracketed = (iris: readonly string[]): string => iris.map((name) => `<${name}>`).join(" ");

/** Binds ?d to each thing that is listed. */
export function listedPattern({ list, classes }: SparqlOptions, scope: Scope): string {
  if (list === "graphs") return "GRAPH ?d { ?s ?p ?o }";
  const notAPart = VOID_PARTS.map((name) => `FILTER NOT EXISTS { ?whole ${name} ?d }`).join(" ");
  const types = `VALUES ?type { ${bracketed([...ALL_DATASETS, DATA_SERVICE, ...classes])} }`;
  return scope(`${types} ?d a ?type ${notAPart} FILTER NOT EXISTS { ?d a void:Linkset }`);
}

export function countQuery(pattern: string): string {
  return withPrefixes(`SELECT (COUNT(DISTINCT ?d) AS ?n) WHERE { ${pattern} FILTER(isIRI(?d)) }`);
}

export function countUnnamedQuery(scope: Scope): string {
  const pattern = scope(`VALUES ?type { ${bracketed(DCAT_DATASETS)} } ?d a ?type`);
  return `SELECT (COUNT(DISTINCT ?d) AS ?n) WHERE { ${pattern} FILTER(isBlank(?d)) }`;
}

/** Pages by key: Virtuoso refuses a sorted OFFSET past 10,000, and a deletion would shift one. */
export function pageQuery(pattern: string, after: string | undefined, size: number): string {
  // To Virtuoso, the text of an IRI is less than any literal from its first accent on, until it is copied.
  const later = after === undefined ? "" : ` FILTER(CONCAT(STR(?d),"") > ${JSON.stringify(after)})`;
  return withPrefixes(
    `SELECT DISTINCT ?d WHERE { ${pattern} FILTER(isIRI(?d))${later} } ORDER BY STR(?d) LIMIT ${size}`,
  );
}

/** Each row is one path from a dataset. Blank nodes keep their labels only within one answer. */
export function describeQuery(datasets: string[], scope: Scope): string {
  const further = `OPTIONAL { ?o2 ?p3 ?o3 FILTER(?p2 IN (${FURTHER_LINKS.join(",")})) }`;
  const linked = `OPTIONAL { ?o ?p2 ?o2 FILTER(?p IN (${LINKS.join(",")})) ${further} }`;
  const paths = scope(`?d ?p ?o FILTER(?p NOT IN (${BULK.join(",")})) ${linked}`);
  return withPrefixes(
    `SELECT DISTINCT ?d ?p ?o ?p2 ?o2 ?p3 ?o3 WHERE { VALUES ?d { ${bracketed(datasets)} } ${paths} }`,
  );
}

function withPrefixes(query: string): string {
  const used = Object.entries(NAMESPACES).filter(([prefix]) => new RegExp(`[ (,]${prefix}:`).test(query));
  return used.map(([prefix, namespace]) => `PREFIX ${prefix}: <${namespace}> `).join("") + query;
}
