import type { DatasetDocument, Distribution, Service } from "@/lib/model/dataset/dataset";
import type { Statements } from "@/lib/model/dataset/statements";
import { termsOfFile } from "@/lib/model/dataset/terms";
import { findChecksumAlgorithm } from "@/lib/vocabulary/checksums";
import { HVD_REGULATION } from "@/lib/vocabulary/high-value";
import { iri } from "@/lib/vocabulary/namespaces";
import { formatOf, languagesOf, linkedTerms, mediaTypeNode, statusOf } from "./code-lists";
import { withStatements } from "./kept-statements";
import { date, link, type Node, propertyValues, type Term, typed } from "./nodes";

export interface Whole {
  uri: string;
  document: DatasetDocument;
  /** What goes out for another resource: our own IRI for it, if it is in this catalog. */
  ownUri(target: string): string | undefined;
}

const statesLaw = ({ statements }: { statements?: Statements }): boolean =>
  !!statements?.[iri("dcatap:applicableLegislation") as Term];

export function distributionNodes(whole: Whole): Node[] {
  const { uri, document } = whole;
  // The regulation must be named on each file that it covers. A source that names it on none means them all.
  const isHighValue =
    document.legislation?.includes(HVD_REGULATION) && !document.distributions.some(statesLaw);
  const law = isHighValue ? link(HVD_REGULATION) : undefined;

  return document.distributions.map((file, index) => {
    const node: Node = {
      // RDF has no order, but these names sort into it.
      "@id": `${uri}#distribution-${String(index + 1).padStart(4, "0")}`,
      ...fileNode(file, document.landingPage ?? uri),
      ...linkedTerms(termsOfFile(file, document)),
      "dcatap:applicableLegislation": law,
      "dcat:accessService": file.service && serviceNode(file.service, file, whole),
    };
    return withStatements(node, file.statements);
  });
}

function fileNode(file: Distribution, landingPage: string): Node {
  return {
    "@type": "dcat:Distribution",
    "dct:identifier": file.id,
    "dct:title": file.title,
    "dct:description": file.description,
    "dcat:accessURL": link(file.accessUrl ?? file.downloadUrl ?? landingPage),
    "dcat:downloadURL": link(file.downloadUrl),
    ...formatOf(file.format),
    "dcat:mediaType": file.mediaType && mediaTypeNode(file.mediaType),
    "dcat:byteSize": typed(file.byteSize && `${BigInt(Math.round(file.byteSize))}`, "xsd:nonNegativeInteger"),
    "dct:issued": date(file.issued),
    "dct:modified": date(file.modified),
    ...languagesOf(file.languages),
    ...statusOf(file.status),
    "schema:additionalProperty": propertyValues(file.extras),
    "spdx:checksum": file.checksum && checksumNode(file.checksum),
    "dct:conformsTo": file.describedBy && {
      "@type": "dct:Standard",
      "foaf:page": link(file.describedBy),
      "dcat:mediaType": file.describedByType && mediaTypeNode(file.describedByType),
    },
  };
}

function checksumNode({ algorithm, value }: NonNullable<Distribution["checksum"]>): Node {
  const known = findChecksumAlgorithm(algorithm);
  const isHex = /^(?:[\da-f]{2})+$/i.test(value);
  return {
    // SPDX's class demands both.
    "@type": known && isHex ? "spdx:Checksum" : undefined,
    "spdx:algorithm": link(known?.uri) ?? algorithm,
    "spdx:checksumValue": isHex ? typed(value, "xsd:hexBinary") : value,
  };
}

export function endpointOf(service: Service | undefined, otherwise: string | undefined): Node {
  return {
    "dcat:endpointURL": link(service?.endpointUrl ?? otherwise),
    "dcat:endpointDescription": link(service?.endpointDescription),
    "schema:serviceType": service?.type,
  };
}

/** Always a blank node. Under its IRI it would be a record of its own, or add to the one that it has. */
function serviceNode(service: Service, file: Distribution, { uri, document, ownUri }: Whole): Node {
  const same = link(service.uri && (ownUri(service.uri) ?? service.uri));
  if (same && !service.endpointUrl && !service.title && !service.statements) return same;

  const isHighValue = document.legislation?.includes(HVD_REGULATION);
  const address = service.endpointUrl ?? file.accessUrl ?? file.downloadUrl ?? uri;
  const node: Node = {
    "@type": "dcat:DataService",
    "owl:sameAs": same,
    "dct:title": service.title ?? file.title ?? address,
    ...endpointOf(service, address),
    "dcat:servesDataset": link(uri),
    "dcatap:applicableLegislation": isHighValue ? link(HVD_REGULATION) : undefined,
    "dcatap:hvdCategory": isHighValue ? document.hvdCategories?.map((category) => link(category)) : undefined,
  };
  return withStatements(node, service.statements);
}
