// The names of DCAT-US, for the data.json harvester and the data.json feeds alike.

const names = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** Those of a dataset, series or service that the document has a place for, in any version or common dialect. */
export const RECORD_FIELDS =
  names(`identifier otherIdentifier title titleMap description descriptionMap keyword
  keywordMap theme subject group publisher creator otherCreator contactPoint otherContactPoint mbox contributor rightsHolder
  qualifiedAttribution license licence licenseTitle rights accessRights accessLevelComment issued created modified
  accrualPeriodicity updateFrequency version language spatial otherSpatial coverageArea boundingBoxWest
  boundingBoxSouth boundingBoxEast boundingBoxNorth temporal otherTemporal temporalCoverageStart
  temporalCoverageEnd landingPage distribution accessURL format webService resourceType serviceType endpointURL
  endpointDescription isPartOf inSeries servesDataset qualifiedRelation relation references isReferencedBy hasPart
  hasVersion previousVersion replaces provenance lineage conformsTo conformance referenceSystem image thumbnail
  applicableLegislation hvdCategory extras`);

export const FILE_FIELDS = names(`identifier title description downloadURL accessURL format mediaType byteSize
  issued modified describedBy describedByType license licence licenseTitle rights accessRights accessLevel accessLevelComment
  language status checksum accessService extras`);

/** The field that lists the targets of each type of relation. Any other is a `qualifiedRelation`. */
export const RELATION_FIELDS = [
  ["isPartOf", "isPartOf"],
  ["inSeries", "inSeries"],
  ["servesDataset", "servesDataset"],
  ["relation", "relation"],
  ["references", "references"],
  ["isReferencedBy", "isReferencedBy"],
  ["hasPart", "hasPart"],
  ["hasVersion", "hasVersion"],
  ["isNewVersionOf", "previousVersion"],
  ["obsoletes", "replaces"],
] as const;

/** Lists of codes, which an extra holds with ", " between them. */
export const CODE_LISTS = names("bureauCode programCode");
