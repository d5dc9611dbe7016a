import type { Contributor, DatasetDraft, DistributionDraft } from "../../model/dataset/dataset";
import { isUrl } from "../../vocabulary/code-lists";
import type { Source } from "../harvester";
import { termsOfUse } from "../shared/dcat-terms";
import { asDuration } from "../shared/dcat-values";
import { boxOf, boxOfNumbers } from "../shared/geometry";
import { isRecent } from "../shared/ongoing";
import { serviceBehind } from "../shared/xml/endpoints";
import type { ErddapDataset } from "./read-dataset";
import { infoUrl, type Row } from "./tables";

/** These follow the newest file or reading of a live dataset. */
export const MOVING =
  /^(?:history|uuid|actual_range|shape|time_coverage_(?:end|duration)|(?:start|stop|end)_(?:time|date)|date_(?:created|issued|metadata_modified)|\w+most_(?:East|North)ing)$/;
/** Settings of ERDDAP's own pages, and where it reads from. */
const SETTINGS = /^(?:default(?:Data|Graph)Query|subsetVariables|testOutOfDate|drawLandMask|sourceUrl|_\w+)$/;
const SIDES = ["lon_min", "lat_min", "lon_max", "lat_max"];

export function toDataset(dataset: ErddapDataset, { url }: Source<unknown>, remoteId: string): DatasetDraft {
  const { listed, variables, isOngoing } = dataset;
  const rest = new Map(Object.entries(dataset.attributes));
  /** Whatever is not taken becomes an extra. */
  const take = (name: string): string | undefined => {
    const value = rest.get(name);
    rest.delete(name);
    return value;
  };
  const agents = (role: string): Contributor[] => agentsOf((part) => take(`${role}_${part}`));

  const [creators, [publisher], institution] = [agents("creator"), agents("publisher"), take("institution")];
  const [keywords, vocabulary] = [itemsOf(take("keywords")), take("keywords_vocabulary")];
  const sides = SIDES.map((side) => take(`geospatial_${side}`));
  const [source, history, background] = [take("source"), take("history"), take("infoUrl")];
  const duration = asDuration(rest.get("time_coverage_resolution"));
  if (duration) take("time_coverage_resolution");
  // A live dataset has the attributes of its newest file, whose dates are not the dataset's.
  const lastTime = new Date(rest.get("time_coverage_end") ?? NaN);
  const [created, issued] = [take("date_created"), take("date_issued")].map((date) =>
    isOngoing && isRecent(date, lastTime) ? undefined : date,
  );
  const [authority, id] = [take("naming_authority"), take("id")];

  return {
    title: take("title"),
    description: take("summary"),
    keywords: [...keywords, ...variables.map(({ attributes }) => attributes.standard_name)],
    // A vocabulary is named for the whole list, in which only GCMD's paths can be told from free words.
    concepts: /GCMD/i.test(vocabulary ?? "")
      ? keywords
          .filter((word) => word.includes(">"))
          .map((label) => ({ label, scheme: { title: vocabulary } }))
      : undefined,
    publisher: publisher ?? { name: institution },
    creators,
    contacts: [...creators, publisher].filter((agent) => agent?.email),
    contributors: agents("contributor"),
    ...termsOfUse(take("license")),
    accessRights: listed.accessible === "public" ? "public" : "restricted",
    created,
    issued,
    modified: take("date_modified"),
    version: take("product_version"),
    spatial: { bbox: boxOfNumbers(sides) ?? boxOf(rest.get("geospatial_bounds")), place: take("sea_name") },
    temporal: { start: take("time_coverage_start"), end: isOngoing ? undefined : take("time_coverage_end") },
    resolution: { duration },
    identifiers: [take("doi") ?? take("DOI"), authority && id ? `${authority}:${id}` : id],
    slug: remoteId,
    landingPage: infoUrl(url, remoteId, "html"),
    lineage: [source, isOngoing ? undefined : history].filter(Boolean).join("\n\n"),
    conformsTo: itemsOf(take("Conventions")).map((title) => ({ title })),
    relations: [
      { type: "isDocumentedBy", target: background && isUrl(background) ? background : undefined },
      { type: "hasMetadata", target: listed.iso19115, title: "ISO 19115" },
      { type: "hasMetadata", target: listed.fgdc, title: "FGDC" },
    ],
    distributions: distributionsOf(listed, infoUrl(url, remoteId, "json")),
    extras: {
      ...Object.fromEntries([...rest].filter(([name]) => !MOVING.test(name) && !SETTINGS.test(name))),
      institution: publisher && institution,
      variables: variables
        .map(({ name, attributes: { units } }) => (units ? `${name} (${units})` : name))
        .join(", "),
    },
    given: { bbox: sides },
  };
}

const itemsOf = (list: string | undefined): string[] => list?.split(",").map((item) => item.trim()) ?? [];

/** ACDD lists several people in parallel, with commas. So has one "Smith, J.", who has only one address or role. */
function agentsOf(take: (part: string) => string | undefined): Contributor[] {
  const parts = ["name", "email", "url", "institution", "role"].map(take);
  take("type");
  const lists = parts.map(itemsOf);
  const count = lists[0]?.length ?? 0;
  const areSeveral = count > 1 && [1, 2, 4].some((part) => lists[part]?.length === count);
  const people = areSeveral
    ? Array.from({ length: count }, (_, at) =>
        lists.map((list, part) => (list.length === count ? list[at] : parts[part])),
      )
    : [parts];
  return people
    .filter((person) => person.some(Boolean))
    .map(([name, email, url, affiliation, role]) => ({ name, email, url, affiliation, role }));
}

/** A whole grid is far too large for one request, so only a table has downloads. */
function distributionsOf({ tabledap, griddap, wms, files }: Row, describedBy: string): DistributionDraft[] {
  const dictionary = { describedBy, describedByType: "application/json" };
  const dap = tabledap ?? griddap;
  const capabilities = wms && `${wms}?service=WMS&request=GetCapabilities`;
  return [
    // Plain .csv has the units in a second row, where .csvp has them in the header.
    tabledap && {
      title: "CSV",
      downloadUrl: `${tabledap}.csvp`,
      mediaType: "text/csv",
      format: "CSV",
      ...dictionary,
    },
    tabledap && { title: "NetCDF", downloadUrl: `${tabledap}.nc`, format: "NetCDF", ...dictionary },
    dap && {
      title: "Subsets in any format",
      accessUrl: `${dap}.html`,
      format: "OPeNDAP",
      service: { ...serviceBehind(dap, "OPeNDAP"), endpointDescription: `${dap}.dds` },
    },
    capabilities && {
      title: "Map",
      accessUrl: capabilities,
      format: "WMS",
      service: serviceBehind(capabilities, "WMS"),
    },
    files && { title: "Source files", accessUrl: files },
  ].filter((distribution) => typeof distribution === "object");
}
