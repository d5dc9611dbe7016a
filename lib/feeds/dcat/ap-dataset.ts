import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { Agent, DatasetDocument, Distribution, Translation } from "@/lib/model/dataset";
import { identifiersOf } from "../identity";
import { geometryOf, wktOf } from "../shapes";
import { taggedTexts } from "../texts";
import { formatNode, frequencyNode, languageNode, mediaTypeNode, rightsOf, themeNode } from "./code-lists";
import { date, link, type Node, type Value } from "./nodes";

/**
 * A dataset in DCAT-AP. Whatever a source said of a shared thing, such as a publisher or a licence, is said
 * of a blank node: under the thing's own IRI, one source's words would attach to every other's datasets.
 */
export function apDataset(dataset: PublicDataset): Node {
  const { document } = dataset;
  const { license, temporal, updateFrequency } = document;
  const [uri, ...others] = identifiersOf(dataset);
  const texts = (field: keyof Translation): Value[] =>
    taggedTexts(document, field).map(({ text, language }) =>
      language ? { "@value": text, "@language": language } : text,
    );
  const descriptions = texts("description");

  return {
    "@id": uri,
    "@type": "dcat:Dataset",
    "dct:identifier": uri,
    "adms:identifier": others.map((other) => ({ "@type": "adms:Identifier", "skos:notation": other })),
    "dct:title": texts("title"),
    // The profile demands one.
    "dct:description": descriptions.length ? descriptions : document.title,
    "dcat:keyword": texts("keywords"),
    "dcat:theme": document.themes.map(themeNode),
    "dct:publisher": document.publisher && agentNode(document.publisher),
    "dct:creator": document.creators.map(agentNode),
    "dcat:contactPoint": document.contacts.map(contactNode),
    "dct:license": license && licenceNode(license),
    ...rightsOf(document.rights),
    "dct:issued": date(document.issued),
    "dct:modified": date(document.modified),
    "dct:accrualPeriodicity": updateFrequency && frequencyNode(updateFrequency),
    "dcat:version": document.version,
    "dct:language": document.languages.map(languageNode),
    "dct:spatial": document.spatial && locationNode(document.spatial),
    "dct:temporal": temporal && {
      "@type": "dct:PeriodOfTime",
      "dcat:startDate": date(temporal.start),
      "dcat:endDate": date(temporal.end),
    },
    "dcat:landingPage": link(document.landingPage ?? uri),
    "dcat:distribution": document.distributions.map((file, index) => ({
      // RDF has no order, but these names sort into it.
      "@id": `${uri}#distribution-${String(index + 1).padStart(4, "0")}`,
      ...distributionNode(file, document.landingPage ?? uri),
      "dct:license": link(license?.url),
    })),
  };
}

export function agentNode({ name, email, phone, url }: Agent): Node {
  return {
    "@type": "foaf:Agent",
    "foaf:name": name,
    "foaf:mbox": link(email && `mailto:${email}`),
    "foaf:phone": phone,
    "foaf:homepage": link(url),
  };
}

function contactNode({ name, email, phone, url }: Agent): Node {
  return {
    "@type": "vcard:Kind",
    "vcard:fn": name,
    "vcard:hasEmail": link(email && `mailto:${email}`),
    "vcard:hasTelephone": phone && { "@type": "vcard:Voice", "vcard:hasValue": phone },
    "vcard:hasURL": link(url),
  };
}

function licenceNode({ id, title, url }: NonNullable<DatasetDocument["license"]>): Node | undefined {
  if (!id && !title) return link(url);
  return {
    "@type": "dct:LicenseDocument",
    "dct:identifier": id,
    "dct:title": title,
    "owl:sameAs": link(url),
  };
}

function locationNode({ bbox, place }: NonNullable<DatasetDocument["spatial"]>): Node {
  const geometry = bbox && geometryOf(bbox);
  return {
    "@type": "dct:Location",
    "skos:prefLabel": place,
    "dcat:bbox": geometry && { "@value": wktOf(geometry), "@type": "gsp:wktLiteral" },
    "locn:geometry": geometry && { "@value": JSON.stringify(geometry), "@type": "gsp:geoJSONLiteral" },
  };
}

function distributionNode(file: Distribution, landingPage: string): Node {
  return {
    "@type": "dcat:Distribution",
    "dct:identifier": file.id,
    "dct:title": file.title,
    "dct:description": file.description,
    "dcat:accessURL": link(file.accessUrl ?? file.downloadUrl ?? landingPage),
    "dcat:downloadURL": link(file.downloadUrl),
    "dct:format": file.format && formatNode(file.format),
    "dcat:mediaType": file.mediaType && mediaTypeNode(file.mediaType),
    "dcat:byteSize": file.byteSize
      ? { "@value": BigInt(Math.round(file.byteSize)).toString(), "@type": "xsd:nonNegativeInteger" }
      : undefined,
    "dct:modified": date(file.modified),
    "dct:conformsTo": file.describedBy && {
      "@type": "dct:Standard",
      "foaf:page": link(file.describedBy),
      "dcat:mediaType": file.describedByType && mediaTypeNode(file.describedByType),
    },
  };
}
