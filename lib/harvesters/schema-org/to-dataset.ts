import type { DatasetDraft, DistributionDraft } from "@/lib/model/dataset/dataset";
import { isUrl } from "@/lib/vocabulary/code-lists";
import { fileTypeOf, periodOf } from "../shared/dcat-terms";
import { extrasOf, namesIn } from "../shared/extras";
import { describeIn, readLocalised } from "../shared/localised";
import { asList, isObject, type JsonObject, requireBlank } from "../shared/loose-json";
import { resolveUrl } from "../shared/urls";
import { inSpace, inTime } from "../shared/xml/extents";
import { readSubjects, type Subject } from "../shared/xml/subjects";
import { addressOf, fieldsOf, identifiersOf, isA, textOf, textsOf } from "./json-ld";
import type { Described } from "./name-datasets";
import { agentsOf, areaOf, referenceOf, termsOf, thingsOf } from "./values";

const ROLES = {
  contributor: undefined,
  editor: "editor",
  funder: "funder",
  sponsor: "sponsor",
  producer: "producer",
  provider: "distributor",
  maintainer: "custodian",
  copyrightHolder: "rightsHolder",
  sourceOrganization: "originator",
};
const RELATIONS = {
  isPartOf: "isPartOf",
  hasPart: "hasPart",
  isBasedOn: "isDerivedFrom",
  citation: "references",
  sameAs: "isIdenticalTo",
  subjectOf: "isDescribedBy",
};
/** What a site says of its visitors, and of the markup itself. */
export const NOISE = ["interactionStatistic", "aggregateRating", "commentCount", "sdDatePublished"];
const READ = namesIn(`
  @context @id @type @reverse type name headline description abstract keywords about genre inLanguage publisher
  creator author contactPoint funding license conditionsOfAccess usageInfo copyrightNotice dateCreated
  datePublished dateModified accrualPeriodicity version spatialCoverage spatial contentLocation temporalCoverage
  temporal identifier url conformsTo thumbnailUrl thumbnail image distribution additionalProperty recordSet
  includedInDataCatalog variableMeasured mainEntityOfPage potentialAction
  ${[...Object.keys(ROLES), ...Object.keys(RELATIONS), ...NOISE].join(" ")}`);

export function toDataset({ page, dataset }: Described): DatasetDraft {
  const fields = fieldsOf(dataset);
  const link = (value: unknown): string | undefined => resolveUrl(addressOf(value), page);
  const languages = thingsOf(fields.inLanguage).flatMap(
    (each) => textOf(each.alternateName ?? each.name) ?? [],
  );
  const [keywords, themes] = [subjectsOf(fields.keywords), subjectsOf([fields.about, fields.genre].flat())];
  const areas = thingsOf(fields.spatialCoverage ?? fields.spatial ?? fields.contentLocation).map(areaOf);
  const [publisher] = agentsOf(fields.publisher ?? fields.provider);
  const funders = thingsOf(fields.funding).flatMap(({ funder }) => agentsOf(funder));
  const citations = asList(fields.citation).filter((cited) => !isUrl(addressOf(cited) ?? ""));
  const { title, description, translations } = describeIn(
    {
      title: readLocalised(fields.name ?? fields.headline),
      description: readLocalised(fields.description ?? fields.abstract),
      keywords: new Map(),
    },
    languages,
  );

  return {
    title,
    description,
    translations,
    keywords: keywords.map(({ label }) => label),
    themes: themes.map(({ label }) => label),
    ...readSubjects([...keywords, ...themes]),
    publisher,
    creators: agentsOf(fields.creator ?? fields.author),
    contacts: agentsOf([fields.contactPoint, fields.maintainer].flat().filter(Boolean)).concat(
      publisher?.email ? publisher : [],
    ),
    contributors: [
      ...Object.entries(ROLES).flatMap(([name, role]) =>
        agentsOf(fields[name]).map((agent) => ({ role, ...agent })),
      ),
      ...funders.map((funder) => ({ ...funder, role: "funder" })),
    ],
    ...termsOf(fields),
    created: textOf(fields.dateCreated),
    issued: textOf(fields.datePublished),
    modified: textOf(fields.dateModified),
    updateFrequency: textOf(fields.accrualPeriodicity),
    version: textOf(fields.version),
    languages,
    ...inSpace(areas),
    ...inTime(textsOf(fields.temporalCoverage ?? fields.temporal).map(coverageOf)),
    identifiers: [...identifiersOf(fields.identifier), ...textsOf(fields["@id"]).filter(isUrl)],
    landingPage: link(fields.url) ?? page,
    conformsTo: asList(fields.conformsTo).map(referenceOf),
    thumbnails: [fields.thumbnailUrl, fields.thumbnail, fields.image]
      .flat()
      .map((image) => ({ url: link(image) })),
    relations: Object.entries(RELATIONS).flatMap(([name, type]) =>
      asList(fields[name]).map((other) => {
        const { url, title } = referenceOf(other);
        return { type, target: url, title };
      }),
    ),
    distributions: asList(fields.distribution).map((file) => distributionOf(file, link)),
    extras: {
      ...Object.fromEntries(
        thingsOf(fields.additionalProperty).map(({ name, value }) => [
          textOf(name) ?? "",
          textsOf(value).join(", "),
        ]),
      ),
      ...extrasOf(fields, READ),
      variables: textsOf(fields.variableMeasured).join(", "),
      citation: textsOf(citations).join("\n"),
      catalog: textOf(fields.includedInDataCatalog),
      funding: textsOf(fields.funding).join(", "),
      columns: columnsOf(fields.recordSet),
    },
    given: {
      description: fields.description,
      license: fields.license,
      creators: fields.creator,
      bbox: thingsOf(fields.spatialCoverage).map(({ geo }) => geo),
    },
  };
}

/** One text is a list with commas. In a list, a comma belongs to its keyword. */
function subjectsOf(value: unknown): Subject[] {
  return (typeof value === "string" ? value.split(/[,;]/) : asList(value)).map((item) => {
    if (!isObject(item)) return { label: textOf(item) };
    const { inDefinedTermSet: set } = fieldsOf(item);
    return { label: textOf(item), uri: referenceOf(item).url, scheme: set ? referenceOf(set) : undefined };
  });
}

/** One date covers that year, month or day. */
function coverageOf(text: string): { start?: string; end?: string } {
  const { start, end } = periodOf(text) ?? {};
  return { start: start ?? undefined, end: start === text ? text : (end ?? undefined) };
}

function distributionOf(
  file: unknown,
  link: (value: unknown) => string | undefined,
): DistributionDraft | undefined {
  if (typeof file === "string") return { accessUrl: link(file) };
  if (!isObject(file)) return requireBlank(file, "distribution", "objects");

  const fields = fieldsOf(file);
  const types = textsOf(fields.encodingFormat ?? fields.fileFormat);
  const size = textOf(fields.contentSize);
  const bytes = /^(\d+)(?: ?B(?:ytes?)?)?$/i.exec(size ?? "")?.[1];
  const algorithm = ["sha256", "md5"].find((name) => fields[name]);
  // Croissant also describes patterns of files, and files inside an archive. Neither can be downloaded.
  const isInside = isA(fields, "FileSet") || !!fields.containedIn;
  return {
    id: textOf(fields["@id"])?.replace(/^_:.*/, "") ?? identifiersOf(fields.identifier)[0],
    title: textOf(fields.name),
    description: textOf(fields.description),
    downloadUrl: isInside ? undefined : link(fields.contentUrl),
    accessUrl: link(fields.url),
    ...fileTypeOf(
      types[0],
      types.find((type) => !isUrl(type) && type.includes("/")),
    ),
    byteSize: Number(bytes),
    checksum: algorithm ? { algorithm, value: textOf(fields[algorithm]) } : undefined,
    issued: textOf(fields.datePublished ?? fields.uploadDate),
    modified: textOf(fields.dateModified),
    languages: textsOf(fields.inLanguage),
    ...termsOf(fields),
    extras: {
      size: bytes ? undefined : size,
      containedIn: textsOf(fields.containedIn).join(", "),
      path: isInside ? textsOf(fields.includes ?? fields.contentUrl).join(", ") : undefined,
    },
  };
}

/** Croissant's tables, a line for each. Its lists of a column's values are tables too. */
function columnsOf(recordSets: unknown): string {
  const line = (table: JsonObject): string =>
    textsOf([table.name, textsOf(table.field).join(", ")]).join(": ");
  return thingsOf(recordSets)
    .filter((table) => !/Enumeration$/.test(textOf(table.dataType) ?? ""))
    .map(line)
    .join("\n");
}
