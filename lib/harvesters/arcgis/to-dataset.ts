import type { DatasetDraft, Distribution } from "../../model/dataset/dataset";
import type { Source } from "../harvester";
import {
  asList,
  asNumber,
  asObject,
  asObjects,
  asText,
  asTexts,
  type JsonObject,
} from "../shared/loose-json";
import { bareUrl } from "../shared/urls";
import { referenceSystemOf } from "../shared/xml/extents";
import { boxOfExtent } from "./extent";
import { splitEndpoint, urlOf } from "./rest";

/** What desktop programs call a map that nobody has named. */
const PLACEHOLDER =
  /^(?:layers?|map ?\d*|untitled|new data frame|lagen|couches|capas|karte)$|\.(?:aprx|mxd|msd|mapx)$/i;
const OGC_EXTENSIONS = ["WMS", "WFS", "WCS"];

export function serviceUrl(remoteId: string, { url }: Source<unknown>): string {
  return bareUrl(urlOf(splitEndpoint(url).root, remoteId));
}

export function toDataset(service: JsonObject, source: Source<unknown>, remoteId: string): DatasetDraft {
  const url = serviceUrl(remoteId, source);
  const [type = "", name = "", ...folders] = remoteId.split("/").reverse();
  const info = asObject(service.documentInfo);
  const title = asTexts([info.Title ?? info.title, service.mapName]).find((text) => !PLACEHOLDER.test(text));
  const [start, end] = asList(asObject(service.timeInfo).timeExtent).map(fromEpoch);
  const layers = [...asObjects(service.layers), ...asObjects(service.tables)];
  const author = asText(info.Author ?? info.author);

  return {
    title: title ?? name.replaceAll("_", " "),
    description: fullestOf([service.serviceDescription, service.description, info.Comments, info.Subject]),
    keywords: asText(info.Keywords ?? info.keywords)?.split(/[,;]/),
    themes: [asText(info.Category), ...folders.filter((folder) => folder !== "Hosted")],
    creators: [{ name: author }],
    rights: asText(service.copyrightText) ?? asText(info.Credits),
    modified: fromEpoch(asObject(service.editingInfo).lastEditDate),
    spatial: { bbox: boxOfExtent(service.fullExtent ?? service.extent, service.spatialReference) },
    temporal: { start, end },
    identifiers: [url],
    landingPage: url,
    distributions: [
      {
        title: type.replace("Server", " service"),
        accessUrl: url,
        format: `ArcGIS ${type}`,
        service: { type: `ArcGIS ${type}`, endpointUrl: url, endpointDescription: `${url}?f=json` },
      },
      ...ogcServices(url, asText(service.supportedExtensions) ?? ""),
    ],
    referenceSystems: systemsOf(
      service.spatialReference ?? asObject(service.fullExtent ?? service.extent).spatialReference,
    ),
    extras: {
      layers: [...new Set(asTexts(layers.map((layer) => layer.name)))].join(", "),
      capabilities: asText(service.capabilities),
      arcgis_item: asText(service.serviceItemId),
    },
    given: {
      description: service.serviceDescription,
      keywords: info.Keywords,
      rights: service.copyrightText,
      // An empty layer's corners are "NaN".
      bbox: asNumber(asObject(service.fullExtent ?? service.extent).xmax),
    },
  };
}

/** The fields often repeat or quote one another, so each text is kept once. */
function fullestOf(values: unknown[]): string {
  const texts = [...new Set(asTexts(values))];
  return texts.filter((text) => !texts.some((other) => other !== text && other.includes(text))).join("\n\n");
}

/** OGC interfaces live beside the REST directory, not in it. */
function ogcServices(url: string, extensions: string): Distribution[] {
  const base = url.replace(/\/rest\/services\//i, "/services/");
  return OGC_EXTENSIONS.filter((format) => extensions.includes(`${format}Server`)).map((format) => {
    const endpointUrl = `${base}/${format}Server`;
    const accessUrl = `${endpointUrl}?service=${format}&request=GetCapabilities`;
    const service = { type: `OGC:${format}`, endpointUrl, endpointDescription: accessUrl };
    return { title: format, accessUrl, format, service };
  });
}

/** Above this, a well-known id is Esri's own. */
const LAST_EPSG_CODE = 32_767;

export function systemsOf(reference: unknown): string[] {
  const { latestWkid, wkid } = asObject(reference);
  const id = asNumber(latestWkid ?? wkid);
  return id ? [referenceSystemOf(`${id > LAST_EPSG_CODE ? "ESRI" : "EPSG"}:${id}`)] : [];
}

export function fromEpoch(milliseconds: unknown): string | undefined {
  return new Date(asNumber(milliseconds) ?? NaN).toJSON() ?? undefined;
}
