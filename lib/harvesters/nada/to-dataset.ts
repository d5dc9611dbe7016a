import { message } from "../../messages/message";
import type { DatasetDraft, DistributionDraft } from "../../model/dataset/dataset";
import { readDate } from "../../model/text/read-date";
import type { AccessRights } from "../../vocabulary/access-rights";
import { findFileType } from "../../vocabulary/file-types";
import type { Skip, Source } from "../harvester";
import {
  asNumber,
  asObject,
  asObjects,
  asText,
  isObject,
  type JsonObject,
  requireObjects,
} from "../shared/loose-json";
import { siteOf } from "./api";
import { describeMap } from "./geospatial";
import { describeStatistics } from "./statistics";
import { describeSurvey } from "./survey";

/** By NADA's kinds of access. Public use files want a login and a stated purpose, but are refused to nobody. */
const ACCESS: Partial<Record<string, AccessRights>> = {
  open: "public",
  direct: "public",
  public: "public",
  licensed: "restricted",
  data_enclave: "restricted",
  data_na: "non-public",
};

/** Every entry has a row in the catalog. Its `metadata` follows the schema of its type, and says more. */
export function toDataset(study: JsonObject, { url }: Source<unknown>, idno: string): DatasetDraft | Skip {
  if (asNumber(study.published) === 0) return { skip: message("harvesters.nada.unpublished") };

  const site = siteOf(url);
  const page = `${site}/catalog/${asText(study.id) ?? `study/${encodeURIComponent(idno)}`}`;
  const metadata = asObject(study.metadata);
  const described = describe(metadata);
  const access = asText(study.data_access_type) ?? "";
  const [start, end] = [study.year_start, study.year_end].map((year) =>
    asNumber(year) ? asText(year) : undefined,
  );
  const [collection, thumbnail] = [asText(study.repositoryid), asText(study.thumbnail)];

  return {
    ...described,
    title: asText(study.title) ?? described.title,
    keywords: [...(described.keywords ?? []), ...asObjects(metadata.tags).map(({ tag }) => asText(tag))],
    creators: described.creators?.length ? described.creators : [{ name: asText(study.authoring_entity) }],
    accessRights: ACCESS[access],
    issued: described.issued ?? asText(study.created),
    modified: asText(study.changed),
    spatial: { ...described.spatial, place: described.spatial?.place || asText(study.nation) },
    temporal: (described.temporal?.start ?? described.temporal?.end) ? described.temporal : { start, end },
    identifiers: [idno, asText(study.doi), ...(described.identifiers ?? [])],
    landingPage: page,
    distributions: [
      dataOf(study, access, page),
      ...(described.distributions ?? []),
      ...requireObjects(study.resources, "resources").map((resource) => distributionOf(resource, access)),
    ],
    groups:
      collection && collection !== "central"
        ? [{ id: collection, url: `${site}/catalog/${collection}` }]
        : [],
    relations: [
      ...(described.relations ?? []),
      ...[study.link_study, study.link_report, study.link_indicator].map((link) => ({
        target: asText(link),
      })),
    ],
    thumbnails: thumbnail
      ? [{ url: new URL(`files/thumbnails/${encodeURIComponent(thumbnail)}`, site).href }]
      : described.thumbnails,
    extras: {
      ...described.extras,
      type: asText(study.type),
      data_access_type: access,
      variables: asNumber(study.varcount) ? asText(study.varcount) : undefined,
    },
  };
}

function describe(metadata: JsonObject): DatasetDraft {
  const { study_desc, description, series_description, table_description } = metadata;
  if (isObject(study_desc)) return describeSurvey(study_desc);
  if (isObject(description)) return describeMap(description);
  return describeStatistics(asObject(series_description ?? table_description));
}

/** The page on which the data is asked for. */
function dataOf(study: JsonObject, access: string, page: string): DistributionDraft | undefined {
  if (access === "remote")
    return { id: "data", title: "Data", accessUrl: asText(study.remote_data_url) ?? page };
  const isOnOffer = study.type === "survey" && ACCESS[access] && access !== "data_na";
  return isOnOffer ? { id: "data", title: "Microdata", accessUrl: `${page}/get-microdata` } : undefined;
}

/** Types and formats are written as "Document, Report [doc/rep]", or as the code alone. */
const codeIn = (value: unknown): string | undefined =>
  /\[(.+)\]/.exec(asText(value) ?? "")?.[1] ?? asText(value);

function distributionOf(resource: JsonObject, access: string): DistributionDraft {
  const [kind = "", format = ""] = [codeIn(resource.dctype), codeIn(resource.dcformat)];
  // A resource with no file is given an address all the same.
  const url = asText(resource.filename) && asText(resource.url);
  const isData = kind.startsWith("dat");
  const isPage =
    kind === "web" || format === "text/html" || (isData && access !== "open" && access !== "direct");
  return {
    id: asText(resource.resource_id),
    title: asText(resource.title),
    description: asText(resource.description) ?? asText(resource.abstract),
    [isPage ? "accessUrl" : "downloadUrl"]: url,
    format: findFileType(/\.(\w+)$/.exec(url ?? "")?.[1])?.label ?? findFileType(format)?.label,
    mediaType: format.includes("/") ? format : undefined,
    issued: readDate(asText(resource.dcdate)),
    modified: asText(resource.changed),
    languages: [codeIn(resource.language)],
    rights: asText(resource.rights),
    // Questionnaires and reports are open even where the data is not.
    accessRights: isData || !ACCESS[access] ? undefined : "public",
    extras: { type: asText(resource.dctype), author: asText(resource.author) },
  };
}
