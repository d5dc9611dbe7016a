export const NAMESPACES = {
  adms: "http://www.w3.org/ns/adms#",
  dc: "http://purl.org/dc/elements/1.1/",
  dcat: "http://www.w3.org/ns/dcat#",
  dcatap: "http://data.europa.eu/r5r/",
  dcatapi: "http://dcat.no/dcatapi/",
  dct: "http://purl.org/dc/terms/",
  dqv: "http://www.w3.org/ns/dqv#",
  foaf: "http://xmlns.com/foaf/0.1/",
  geodcatap: "http://data.europa.eu/930/",
  gsp: "http://www.opengis.net/ont/geosparql#",
  hydra: "http://www.w3.org/ns/hydra/core#",
  locn: "http://www.w3.org/ns/locn#",
  odrl: "http://www.w3.org/ns/odrl/2/",
  org: "http://www.w3.org/ns/org#",
  owl: "http://www.w3.org/2002/07/owl#",
  prov: "http://www.w3.org/ns/prov#",
  rdf: "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
  rdfs: "http://www.w3.org/2000/01/rdf-schema#",
  schema: "http://schema.org/",
  skos: "http://www.w3.org/2004/02/skos/core#",
  spdx: "http://spdx.org/rdf/terms#",
  time: "http://www.w3.org/2006/time#",
  vcard: "http://www.w3.org/2006/vcard/ns#",
  void: "http://rdfs.org/ns/void#",
  xsd: "http://www.w3.org/2001/XMLSchema#",
} as const;

/** A term written the short way, such as `dct:title`. */
export type Name = `${keyof typeof NAMESPACES}:${string}`;

const expanded = new Map<Name, string>();

export function iri(name: Name): string {
  let full = expanded.get(name);
  if (!full) {
    const [prefix, local] = name.split(":") as [keyof typeof NAMESPACES, string];
    expanded.set(name, (full = NAMESPACES[prefix] + local));
  }
  return full;
}

const PREFIXES = new Map<string, string>(
  Object.entries(NAMESPACES).map(([prefix, start]) => [start, prefix]),
);

/** The short way to write an IRI, where it has one. */
export function nameOf(full: string): Name | undefined {
  const cut = Math.max(full.lastIndexOf("#"), full.lastIndexOf("/")) + 1;
  const prefix = PREFIXES.get(full.slice(0, cut));
  return prefix && /^[a-z][\w-]*$/i.test(full.slice(cut))
    ? (`${prefix}:${full.slice(cut)}` as Name)
    : undefined;
}

export const RDF_TYPE = iri("rdf:type");
export const DCAT_DATASETS = [iri("dcat:Dataset"), iri("dcat:DatasetSeries")];
export const DATA_SERVICE = iri("dcat:DataService");
export const ALL_DATASETS = [...DCAT_DATASETS, iri("void:Dataset")];
