// ISO 19139's classes, and where ISO 19115-3 keeps each of their properties.
//
// A line is a class and its properties in order. "!" marks one that is required, "*" one that repeats, and "+"
// both. After "=" come the paths that it is read from, if not from its namesake. "&" merges several values into one.

const IDENTIFICATION = `citation! abstract! purpose credit* status* pointOfContact* resourceMaintenance*
  graphicOverview* resourceFormat* descriptiveKeywords* resourceSpecificUsage* resourceConstraints*
  aggregationInfo*=associatedResource`;

const REPORTS = `CompletenessCommission CompletenessOmission ConceptualConsistency DomainConsistency
  FormatConsistency TopologicalConsistency AbsoluteExternalPositionalAccuracy GriddedDataPositionalAccuracy
  RelativeInternalPositionalAccuracy ThematicClassificationCorrectness NonQuantitativeAttributeAccuracy
  QuantitativeAttributeAccuracy AccuracyOfATimeMeasurement TemporalConsistency TemporalValidity`;

const REPORT = `nameOfMeasure*=measure/*/nameOfMeasure measureIdentification=measure/*/measureIdentification
  measureDescription=measure/*/measureDescription evaluationMethodType=evaluationMethod/*/evaluationMethodType
  evaluationMethodDescription=evaluationMethod/*/evaluationMethodDescription
  evaluationProcedure=evaluationMethod/*/evaluationProcedure result+`;

const TABLE: Record<string, string> = {
  MD_Metadata: `fileIdentifier=metadataIdentifier/*/code language=defaultLocale/*/language
    characterSet=defaultLocale/*/characterEncoding hierarchyLevel*=metadataScope/*/resourceScope
    hierarchyLevelName*=metadataScope/*/name contact+ dateStamp! metadataStandardName=metadataStandard/*/title
    metadataStandardVersion=metadataStandard/*/edition locale*=defaultLocale,otherLocale
    spatialRepresentationInfo* referenceSystemInfo* identificationInfo+ contentInfo* distributionInfo&
    dataQualityInfo* metadataConstraints* metadataMaintenance`,
  PT_Locale: "languageCode!=language country characterEncoding!",
  PT_FreeText: "textGroup+",

  MD_DataIdentification: `${IDENTIFICATION} spatialRepresentationType* spatialResolution*
    language+=defaultLocale/*/language,otherLocale/*/language characterSet*=defaultLocale/*/characterEncoding
    topicCategory* environmentDescription extent* supplementalInformation`,
  "srv:SV_ServiceIdentification": `${IDENTIFICATION} srv:serviceType! srv:serviceTypeVersion*
    srv:accessProperties srv:extent* srv:couplingType! srv:containsOperations+ srv:operatesOn*=operatesOn,operatedDataset`,
  "srv:SV_OperationMetadata": `srv:operationName! srv:DCP+=distributedComputingPlatform srv:operationDescription
    srv:invocationName srv:connectPoint+`,
  MD_BrowseGraphic: "fileName!=linkage/*/linkage,fileName fileDescription fileType",
  MD_Keywords: "keyword+ type thesaurusName",
  MD_Usage: "specificUsage! userDeterminedLimitations userContactInfo+",
  MD_AggregateInformation:
    "aggregateDataSetName=name aggregateDataSetIdentifier associationType! initiativeType",
  MD_Resolution: "equivalentScale distance",
  MD_RepresentativeFraction: "denominator!",
  MD_MaintenanceInformation: `maintenanceAndUpdateFrequency! userDefinedMaintenanceFrequency
    updateScope*=maintenanceScope/*/level maintenanceNote* contact*`,

  MD_Constraints: "useLimitation*",
  MD_LegalConstraints: "useLimitation* accessConstraints* useConstraints* otherConstraints*",
  MD_SecurityConstraints: "useLimitation* classification! userNote classificationSystem handlingDescription",

  CI_Citation: `title! alternateTitle* date+ edition editionDate identifier* citedResponsibleParty*
    presentationForm* series otherCitationDetails=otherCitationDetails,onlineResource/*/linkage ISBN ISSN`,
  CI_Date: "date! dateType!",
  CI_Series: "name issueIdentification page",
  CI_Contact: "phone address& onlineResource hoursOfService contactInstructions",
  CI_Address: "deliveryPoint* city administrativeArea postalCode country electronicMailAddress*",
  CI_OnlineResource: "linkage! protocol applicationProfile name description function",
  RS_Identifier: "authority code! codeSpace version",

  EX_Extent: "description geographicElement* temporalElement* verticalElement*",
  EX_GeographicBoundingBox: `extentTypeCode westBoundLongitude! eastBoundLongitude! southBoundLatitude!
    northBoundLatitude!`,
  EX_GeographicDescription: "extentTypeCode geographicIdentifier!",
  EX_BoundingPolygon: "extentTypeCode polygon+",
  EX_TemporalExtent: "extent!",
  EX_VerticalExtent: "minimumValue! maximumValue! verticalCRS!",
  MD_ReferenceSystem: "referenceSystemIdentifier",
  MD_VectorSpatialRepresentation: "topologyLevel geometricObjects*",
  MD_GeometricObjects: "geometricObjectType! geometricObjectCount",
  MD_GridSpatialRepresentation:
    "numberOfDimensions! axisDimensionProperties* cellGeometry! transformationParameterAvailability!",
  MD_Dimension: "dimensionName! dimensionSize! resolution",
  MD_FeatureCatalogueDescription: "complianceCode includedWithDataset! featureCatalogueCitation+",

  MD_Distribution: "distributionFormat* distributor* transferOptions*",
  MD_Distributor:
    "distributorContact! distributionOrderProcess* distributorFormat* distributorTransferOptions*",
  MD_Format: `name!=formatSpecificationCitation/*/title version!=formatSpecificationCitation/*/edition
    amendmentNumber specification=formatSpecificationCitation/*/alternateTitle fileDecompressionTechnique
    formatDistributor*`,
  MD_StandardOrderProcess: "fees plannedAvailableDateTime orderingInstructions turnaround",
  MD_DigitalTransferOptions: "unitsOfDistribution transferSize onLine* offLine",
  MD_Medium: "densityUnits volumes mediumFormat* mediumNote",

  DQ_DataQuality: "scope! report*",
  DQ_Scope: "level! extent levelDescription*",
  MD_ScopeDescription: "other=other,dataset",
  ...Object.fromEntries(REPORTS.split(/\s+/).map((name) => [`DQ_${name}`, REPORT])),
  DQ_ConformanceResult: "specification! explanation! pass!",
  DQ_QuantitativeResult: "valueUnit! value+",
  LI_Lineage: "statement processStep* source*",
  LI_ProcessStep: "description! rationale processor* source*",
  LI_Source: "description sourceReferenceSystem sourceCitation sourceStep*",
};

const RENAMED = new Map(
  Object.entries({
    MI_Metadata: "MD_Metadata",
    MD_AssociatedResource: "MD_AggregateInformation",
    // Only this kind of identifier has a code space.
    MD_Identifier: "RS_Identifier",
    MD_Scope: "DQ_Scope",
    LE_ProcessStep: "LI_ProcessStep",
    LE_Source: "LI_Source",
  }),
);

export interface ClassProperty {
  name: string;
  paths: string[];
  isRequired: boolean;
  repeats: boolean;
  merges: boolean;
}

export interface IsoClass {
  name: string;
  properties: ClassProperty[];
}

const qualified = (name: string): string => (name.includes(":") ? name : `gmd:${name}`);
const local = (name: string): string => name.replace("srv:", "");

function propertyOf(written: string): ClassProperty {
  const [, name = "", mark = "", paths = local(name)] = /^([\w:]+)([!*+&]?)(?:=(.+))?$/.exec(written) ?? [];
  return {
    name: qualified(name),
    paths: paths.split(","),
    isRequired: /[!+]/.test(mark),
    repeats: /[*+]/.test(mark),
    merges: mark === "&",
  };
}

const CLASSES = new Map<string, IsoClass>(
  Object.entries(TABLE).map(([name, properties]) => [
    local(name),
    { name: qualified(name), properties: properties.split(/\s+/).map(propertyOf) },
  ]),
);

/** By ISO 19115-3's local name. */
export const classFor = (name: string): IsoClass | undefined =>
  CLASSES.get(name) ?? CLASSES.get(RENAMED.get(name) ?? "");
