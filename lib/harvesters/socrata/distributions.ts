import type { DistributionDraft } from "../../model/dataset/dataset";
import { findFileType } from "../../vocabulary/file-types";
import { asObject, asText, type JsonObject, requireObjects } from "../shared/loose-json";
import { readLinks } from "../shared/xml/links";

/** The listing names no files, but each kind of asset has them at addresses of one pattern. */
export function downloadsOf(resource: JsonObject, portal: string, id: string): DistributionDraft[] {
  const file = (format: string, path: string): DistributionDraft => {
    const { label = format, mediaType = "application/zip" } = findFileType(format) ?? {};
    const modified = asText(resource.data_updated_at);
    return { id: format, title: label, downloadUrl: portal + path, format: label, mediaType, modified };
  };
  switch (resource.type ?? "dataset") {
    case "href":
      return [];
    case "file": {
      const mediaType = asText(resource.blob_mime_type)?.replace(/\s*;.*/, "") ?? "application/octet-stream";
      const downloadUrl = `${portal}/download/${id}/${encodeURIComponent(mediaType)}`;
      return [{ id: "file", downloadUrl, format: findFileType(mediaType)?.label, mediaType }];
    }
    case "map":
      if (resource.lens_view_type !== "geo") return [{ id: "map", accessUrl: `${portal}/d/${id}` }];
      return ["GeoJSON", "Shapefile", "KML"].map((format) =>
        file(format, `/api/geospatial/${id}?method=export&format=${format}`),
      );
    default: {
      const accessUrl = `${portal}/resource/${id}.json`;
      const service = { title: "SODA API", endpointUrl: accessUrl };
      return [
        ...["csv", "json", "xml"].map((format) =>
          file(format, `/api/views/${id}/rows.${format}?accessType=DOWNLOAD`),
        ),
        { id: "soda", title: "SODA API", accessUrl, format: "API", service },
      ];
    }
  }
}

/** Each access point has its addresses by format. The first one is also given apart, without its title. */
export function linksOf({ access_points, additional_access_points }: JsonObject): DistributionDraft[] {
  const points = [
    ...requireObjects(additional_access_points, "additional_access_points"),
    { urls: access_points },
  ];
  const links = points.flatMap(({ title, description, urls }: JsonObject) =>
    Object.entries(asObject(urls)).map(([protocol, url]) => ({
      url: asText(url),
      protocol,
      title: asText(title),
      description: asText(description),
    })),
  );
  return readLinks(links.filter(({ url }, index) => links.findIndex((other) => other.url === url) === index))
    .distributions;
}
