import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { kindOf, type Service } from "@/lib/model/dataset/dataset";
import { identifiersOf } from "../identity";
import { translationsOf } from "../texts";
import { xmlText } from "../xml";
import { distributionInfo, resourceConstraints } from "./distribution";
import { extents, referenceSystems, spatialResolutions } from "./extents";
import { descriptiveKeywords, topicCategories } from "./keywords";
import { freeText, language, locale, type Locales, localesOf, UTF_8 } from "./languages";
import { citedParties, party } from "./parties";
import { dataQualityInfo, resourceMaintenance } from "./quality";
import { aggregationInfo, operatesOn, parentIdentifier, type Ties } from "./relations";
import { type RecordClass, DECLARATIONS, ORDER, type Properties, type RecordProperties } from "./schema";
import { citedDate, code, date, each, identifier, nil, object, onlineResource, text } from "./values";

const PROGRESS = /^(?:completed|historicalArchive|obsolete|onGoing|planned|required|underDevelopment)$/;

/** The whole record, from a dataset's public document alone. */
export function generateRecord(dataset: PublicDataset, ties: Ties): string {
  const { metadata, identification, citation } = propertiesOf(dataset, ties);
  const type =
    dataset.document.kind === "service" ? "srv:SV_ServiceIdentification" : "gmd:MD_DataIdentification";
  identification.citation = object("gmd:citation", "gmd:CI_Citation", inOrder("citation", citation));
  metadata.identificationInfo = object(
    "gmd:identificationInfo",
    type,
    inOrder("identification", identification),
  );
  return `<gmd:MD_Metadata${DECLARATIONS}>${inOrder("metadata", metadata)}</gmd:MD_Metadata>`;
}

function inOrder<Class extends RecordClass>(name: Class, properties: Properties<Class>): string {
  let markup = "";
  for (const property of ORDER[name]) markup += properties[property as keyof Properties<Class>] ?? "";
  return markup;
}

/** What makes a record this catalog's: the id that it is asked for by, and when it last changed here. */
export const stampOf = ({
  id,
  changedAt,
}: PublicDataset): Record<"fileIdentifier" | "dateStamp", string> => ({
  fileIdentifier: text("gmd:fileIdentifier", id),
  dateStamp: date("gmd:dateStamp", changedAt.toISOString()),
});

export function propertiesOf(dataset: PublicDataset, ties: Ties): RecordProperties {
  const { document } = dataset;
  const locales = localesOf(dataset);
  const kind = kindOf(document);
  return {
    metadata: {
      ...stampOf(dataset),
      language: language(locales.main),
      characterSet: UTF_8("gmd:characterSet"),
      parentIdentifier: parentIdentifier(ties),
      hierarchyLevel: code("gmd:hierarchyLevel", "gmd:MD_ScopeCode", kind),
      hierarchyLevelName: text("gmd:hierarchyLevelName", document.kind),
      contact:
        each(document.contacts, (agent) => party("gmd:contact", agent, "pointOfContact")) ||
        nil("gmd:contact"),
      metadataStandardName: text("gmd:metadataStandardName", kind === "service" ? "ISO 19119" : "ISO 19115"),
      locale: each(locales.others, (other) => locale(other, locales)),
      referenceSystemInfo: referenceSystems(document),
      distributionInfo: distributionInfo(document),
      dataQualityInfo: dataQualityInfo(document),
    },
    identification: identificationOf(dataset, ties, locales),
    citation: {
      title: freeText("gmd:title", { text: document.title }, translationsOf(document, "title"), locales),
      date:
        citedDate("creation", document.created) +
          citedDate("publication", document.issued) +
          citedDate("revision", document.modified) || nil("gmd:date"),
      edition: text("gmd:edition", document.version),
      identifier: each(identifiersOf(dataset), (name) => identifier("gmd:identifier", name)),
      citedResponsibleParty: citedParties(dataset),
    },
  };
}

function identificationOf(
  dataset: PublicDataset,
  ties: Ties,
  locales: Locales,
): Properties<"identification"> {
  const { document } = dataset;
  const { purpose, credit, status = "" } = document.extras ?? {};
  return {
    abstract:
      freeText(
        "gmd:abstract",
        { text: document.description },
        translationsOf(document, "description"),
        locales,
      ) || nil("gmd:abstract", "missing"),
    purpose: text("gmd:purpose", purpose),
    credit: text("gmd:credit", credit),
    status: code("gmd:status", "gmd:MD_ProgressCode", PROGRESS.exec(status)?.[0]),
    pointOfContact: each(document.contacts, (agent) => party("gmd:pointOfContact", agent, "pointOfContact")),
    resourceMaintenance: resourceMaintenance(document),
    graphicOverview: each(document.thumbnails, ({ url, title }) =>
      object(
        "gmd:graphicOverview",
        "gmd:MD_BrowseGraphic",
        text("gmd:fileName", url) + text("gmd:fileDescription", title),
      ),
    ),
    descriptiveKeywords: descriptiveKeywords(document, locales),
    resourceConstraints: resourceConstraints(document),
    aggregationInfo: aggregationInfo(ties),
    extent: extents(dataset),
    ...(document.kind === "service"
      ? serviceProperties(document.service ?? {}, ties)
      : {
          spatialResolution: spatialResolutions(document),
          language: each(document.languages, language) || language(undefined),
          topicCategory: topicCategories(document),
        }),
  };
}

function serviceProperties(service: Service, { served }: Ties): Properties<"identification"> {
  const operation = (name: string, url: string | undefined): string =>
    object(
      "srv:containsOperations",
      "srv:SV_OperationMetadata",
      url &&
        text("srv:operationName", name) +
          code("srv:DCP", "srv:DCPList", "WebServices") +
          onlineResource("srv:connectPoint", url),
    );
  const { type = "other", endpointUrl, endpointDescription } = service;
  const describing = /GetCapabilities/i.test(endpointDescription ?? "") ? "GetCapabilities" : "Description";
  return {
    serviceType: object("srv:serviceType", "gco:LocalName", xmlText(type)),
    couplingType: code("srv:couplingType", "srv:SV_CouplingType", served.length > 0 ? "tight" : "loose"),
    containsOperations:
      operation("Endpoint", endpointUrl) + operation(describing, endpointDescription) ||
      nil("srv:containsOperations"),
    operatesOn: each(served, operatesOn),
  };
}
