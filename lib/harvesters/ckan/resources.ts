import type { Distribution } from "../../model/dataset";
import { fileTypeOf } from "../shared/dcat-terms";
import type { Package } from "./action-api";
import { textOf } from "./fields";

/** CKAN has one `url` for files, pages and services alike. The format tells them apart. */
const PAGE_OR_SERVICE =
  /^(?:html?|text\/html|web ?(?:page|site).*|link|url|api|(?:ogc:)?(?:w[cfm]s|wmts|csw)|sparql|esri rest|arcgis.*)$/i;

export function distributionOf(resource: Package, languages: string[]): Distribution {
  const { format, mediaType } = fileTypeOf(
    textOf(resource.format),
    textOf(resource.mimetype || resource.media_type),
  );
  const url = textOf(resource.url);
  let downloadUrl = textOf(resource.download_url);
  let accessUrl = textOf(resource.access_url);
  if (url !== downloadUrl && url !== accessUrl) {
    const isPage = resource.resource_type === "api" || PAGE_OR_SERVICE.test(format ?? mediaType ?? "");
    if (isPage && resource.url_type !== "upload") accessUrl ??= url;
    else downloadUrl ??= url;
  }

  return {
    id: textOf(resource.id),
    title: textOf(resource.name || resource.title || resource.name_translated, languages),
    description: textOf(resource.description || resource.description_translated, languages),
    downloadUrl,
    accessUrl,
    format,
    mediaType,
    byteSize: Number(resource.size || resource.byte_size),
    modified: textOf(resource.modified || resource.last_modified),
    describedBy: textOf(resource.describedBy),
    describedByType: textOf(resource.describedByType),
  };
}
