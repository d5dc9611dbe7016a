// What ISO 19139's schemas fix, in the edition that CSW 2.0.2's ISO profile names.

const ISO = "http://www.isotc211.org/2005";

export const NAMESPACES = {
  gmd: `${ISO}/gmd`,
  gco: `${ISO}/gco`,
  gmx: `${ISO}/gmx`,
  srv: `${ISO}/srv`,
  gts: `${ISO}/gts`,
  xlink: "http://www.w3.org/1999/xlink",
  xsi: "http://www.w3.org/2001/XMLSchema-instance",
};

export const DECLARATIONS = Object.entries(NAMESPACES)
  .map(([prefix, uri]) => ` xmlns:${prefix}="${uri}"`)
  .join("");

/** Declared where it is used, since an original may bind the prefix to either edition of GML. */
export const GML = "http://www.opengis.net/gml";

/** The properties of each class that we write into, in the order that they must stand in. */
// prettier-ignore
export const ORDER = {
  metadata: [
    "fileIdentifier", "language", "characterSet", "parentIdentifier", "hierarchyLevel", "hierarchyLevelName",
    "contact", "dateStamp", "metadataStandardName", "metadataStandardVersion", "dataSetURI", "locale",
    "spatialRepresentationInfo", "referenceSystemInfo", "metadataExtensionInfo", "identificationInfo",
    "contentInfo", "distributionInfo", "dataQualityInfo", "portrayalCatalogueInfo", "metadataConstraints",
    "applicationSchemaInfo", "metadataMaintenance", "series",
  ],
  // A dataset's and a service's in one. They share the beginning, and `extent`.
  identification: [
    "citation", "abstract", "purpose", "credit", "status", "pointOfContact", "resourceMaintenance",
    "graphicOverview", "resourceFormat", "descriptiveKeywords", "resourceSpecificUsage", "resourceConstraints",
    "aggregationInfo", "spatialRepresentationType", "spatialResolution", "language", "characterSet",
    "topicCategory", "environmentDescription", "serviceType", "serviceTypeVersion", "accessProperties",
    "restrictions", "keywords", "extent", "supplementalInformation", "coupledResource", "couplingType",
    "containsOperations", "operatesOn",
  ],
  citation: ["title", "alternateTitle", "date", "edition", "editionDate", "identifier", "citedResponsibleParty"],
  locale: ["languageCode", "country", "characterEncoding"],
  maintenance: [
    "maintenanceAndUpdateFrequency", "dateOfNextUpdate", "userDefinedMaintenanceFrequency", "updateScope",
    "updateScopeDescription", "maintenanceNote",
  ],
} as const;

export type RecordClass = "metadata" | "identification" | "citation";
export type PropertyName<Class extends RecordClass> = (typeof ORDER)[Class][number];

/** By name, the markup of every occurrence of a property. */
export type Properties<Class extends RecordClass> = Partial<Record<PropertyName<Class>, string>>;
export type RecordProperties = { [Class in RecordClass]: Properties<Class> };
