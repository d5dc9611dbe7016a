import { message } from "../../messages/message";
import type { DatasetDraft, DistributionDraft } from "../../model/dataset/dataset";
import { withoutMarkup } from "../../model/text/without-markup";
import type { AccessRights } from "../../vocabulary/access-rights";
import { findFileType } from "../../vocabulary/file-types";
import { languageTag } from "../../vocabulary/languages";
import { fromEpoch, systemsOf } from "../arcgis/to-dataset";
import type { Skip, Source } from "../harvester";
import { extrasOf, namesIn } from "../shared/extras";
import { boxOfNumbers } from "../shared/geometry";
import { asList, asNumber, asText, asTexts, type JsonObject, requireBlank } from "../shared/loose-json";
import { serviceBehind } from "../shared/xml/endpoints";
import { readTerms } from "../shared/xml/terms";
import type { PortalOptions } from "./options";
import { readPortalAddress } from "./portal";

/** These move with visits and with the data. */
export const COUNTERS = [
  "numViews",
  "lastViewed",
  "numComments",
  "numRatings",
  "avgRating",
  "scoreCompleteness",
  "size",
];

const READ = namesIn(`id title description snippet tags categories groupCategories orgName licenseInfo
  accessInformation access created modified culture extent spatialReference url name thumbnail documentation

  guid orgId isOrgItem ownerFolder protected listed proxyFilter properties advancedSettings subInfo appCategories
  largeThumbnail banner screenshots commentsEnabled itemControl apiToken1ExpirationDate apiToken2ExpirationDate
  ${COUNTERS.join(" ")}`);

/** Any other item is shared with an organisation or with groups. */
const ACCESS: Record<string, AccessRights> = { public: "public", private: "non-public" };
const OGC_FORMATS: Record<string, string> = {
  WMS: "WMS",
  WMTS: "WMTS",
  WFS: "WFS",
  WCS: "WCS",
  OGCFeatureServer: "OGC API",
};

export function pageOf(url: string, id: string): string {
  return `${readPortalAddress(url).root}/home/item.html?id=${encodeURIComponent(id)}`;
}

export function toDataset(
  item: JsonObject,
  { url, options }: Source<PortalOptions>,
  id: string,
): DatasetDraft | Skip {
  // The search matches words, so "Map Service" finds other types too.
  const type = asText(item.type) ?? "";
  if (!options.types.some((wanted) => wanted.toLowerCase() === type.toLowerCase()))
    return { skip: message("harvesters.arcgisPortal.otherType", { type }) };
  const accessRights = ACCESS[asText(item.access) ?? "public"] ?? "restricted";
  if (accessRights !== "public" && !options.restricted)
    return { skip: message("harvesters.arcgisPortal.notPublic") };

  const api = `${readPortalAddress(url).root}/sharing/rest/content/items/${encodeURIComponent(id)}`;
  const [description, snippet] = [asText(item.description), asText(item.snippet)];
  const { license, rights } = readTerms([{ text: withoutMarkup(asText(item.licenseInfo) ?? "") }]);
  const [system, thumbnail] = [asText(item.spatialReference), asText(item.thumbnail)];

  return {
    title: asText(item.title) ?? asText(item.name),
    description: description ?? snippet,
    keywords: asTexts(item.tags),
    // Each is a path, such as "/Categories/Transport/Roads".
    themes: asTexts([item.categories, item.groupCategories].flat()).flatMap((path) =>
      path.split("/").slice(2),
    ),
    publisher: { name: asText(item.orgName) },
    license,
    rights: asTexts([rights, item.accessInformation]).join("\n\n"),
    accessRights,
    issued: fromEpoch(item.created),
    modified: fromEpoch(item.modified),
    languages: [languageTag(asText(item.culture) ?? "")],
    spatial: { bbox: boxOfNumbers(asList(item.extent).flat()) },
    identifiers: [id],
    landingPage: pageOf(url, id),
    distributions: [distributionOf(item, type, api)],
    relations: [{ type: "isDocumentedBy", target: asText(item.documentation) }],
    referenceSystems: asNumber(system) ? systemsOf({ wkid: system }) : [system],
    thumbnails: [{ url: thumbnail && `${api}/info/${encodeURI(thumbnail)}` }],
    extras: { ...extrasOf(item, READ), summary: description && snippet },
    given: { description: item.description, keywords: item.tags, bbox: item.extent, issued: item.created },
  };
}

function distributionOf(item: JsonObject, type: string, api: string): DistributionDraft {
  const url = asText(item.url) ?? requireBlank(item.url, "url", "address");
  const service = OGC_FORMATS[type] ?? (type.endsWith(" Service") ? "ArcGIS REST" : undefined);
  if (service)
    return {
      title: type,
      accessUrl: url,
      format: service,
      service: url ? serviceBehind(url, service) : undefined,
    };

  // A file is either uploaded or linked. Shapefiles and collections come in a ZIP.
  const name = asText(item.name);
  const file = findFileType(name?.split(".").at(-1)) ?? findFileType(type);
  const format = (type.endsWith("Collection") ? file : (findFileType(type) ?? file))?.label ?? type;
  const downloadUrl = url ?? `${api}/data`;
  return {
    title: name ?? type,
    downloadUrl,
    format,
    mediaType: file?.mediaType,
    byteSize: asNumber(item.size),
  };
}
