import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { message } from "@/lib/messages/message";
import { NAMESPACES } from "@/lib/vocabulary/namespaces";
import { apDocuments } from "../dcat/ap-dataset";
import { rdfElement } from "../dcat/syntaxes";
import { writeEach } from "../write-each";
import { datacite, OAI_DATACITE } from "./datacite/resource";
import { dublinCore, OAI_DC } from "./dublin-core";
import { OaiError } from "./request";

export interface MetadataFormat {
  metadataPrefix: string;
  schema: string;
  metadataNamespace: string;
  /** One element for each, which declares every namespace that it uses. */
  write(datasets: PublicDataset[]): Promise<string[]>;
}

export const FORMATS: MetadataFormat[] = [
  { ...OAI_DC, write: (datasets) => writeEach(datasets, dublinCore) },
  { ...OAI_DATACITE, write: (datasets) => writeEach(datasets, datacite) },
  {
    metadataPrefix: "dcat_ap",
    // RDF has no XML schema, so this is the profile's own address.
    schema: NAMESPACES.dcatap,
    metadataNamespace: NAMESPACES.rdf,
    write: async (datasets) => (await apDocuments(datasets)).map(rdfElement),
  },
];

/** Tokens never expire, and one that names no format is for Dublin Core. */
export function formatOf(prefix: string = OAI_DC.metadataPrefix): MetadataFormat {
  const format = FORMATS.find(({ metadataPrefix }) => metadataPrefix === prefix);
  if (format) return format;
  const prefixes = FORMATS.map(({ metadataPrefix }) => metadataPrefix);
  throw new OaiError("cannotDisseminateFormat", message("feeds.oai.unknownFormat", { prefixes }));
}
