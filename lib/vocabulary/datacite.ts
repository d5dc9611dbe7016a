// Words of the DataCite Metadata Schema 4.7, by the DataCite Metadata Working Group.

const list = (words: string): Map<string, string> =>
  new Map(
    words
      .trim()
      .split(/\s+/)
      .map((word) => [uncapitalised(word), word]),
  );

/** DataCite's words begin with a capital, and the document's do not. */
export const uncapitalised = (word: string): string => word.charAt(0).toLowerCase() + word.slice(1);

/** By the document's word. */
export const RELATION_TYPES = list(`
  IsCitedBy Cites IsSupplementTo IsSupplementedBy IsContinuedBy Continues IsNewVersionOf IsPreviousVersionOf
  IsPartOf HasPart IsPublishedIn IsReferencedBy References IsDocumentedBy Documents IsCompiledBy Compiles
  IsVariantFormOf IsOriginalFormOf IsIdenticalTo HasMetadata IsMetadataFor Reviews IsReviewedBy IsDerivedFrom
  IsSourceOf Describes IsDescribedBy HasVersion IsVersionOf Requires IsRequiredBy Obsoletes IsObsoletedBy
  Collects IsCollectedBy HasTranslation IsTranslationOf`).set("inSeries", "IsPartOf");

/** By the document's word, which may be ISO 19115's. */
export const CONTRIBUTOR_TYPES = list(`
  ContactPerson DataCollector DataCurator DataManager Distributor Editor HostingInstitution Producer
  ProjectLeader ProjectManager ProjectMember RegistrationAgency RegistrationAuthority RelatedPerson
  ResearchGroup RightsHolder Researcher Sponsor Supervisor Translator WorkPackageLeader`)
  .set("pointOfContact", "ContactPerson")
  .set("principalInvestigator", "ProjectLeader")
  .set("custodian", "DataManager");

/** One of the standard codes for a mandatory value that is missing. */
export const UNAVAILABLE = "(:unav)";

export const isMissingValue = (text: string): boolean =>
  /^\(?:(?:unac|unal|unap|unas|unav|unkn|none|null|tba|etal)\)?$/.test(text);

/** What this product writes in the schema's free texts, where its lists have no word. */
export const NOTES = {
  series: "Dataset series",
  themes: "Themes",
  download: "downloadURL",
  access: "accessURL",
  endpoint: "endpointURL",
  undated: "The year of publication is not known, and is taken from this date",
};
