import { z } from "zod";
import { peek } from "@/lib/http/open-document";
import type { HttpClient, HttpStream, RequestOptions } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import type { SourceError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import { type Itemisation, ItemisedXml } from "@/lib/xml/itemised";
import { XML_TYPES } from "@/lib/xml/read";
import { endpointOf } from "../shared/xml/endpoints";
import {
  isRefusalStatus,
  judgeXml,
  ogcErrorIn,
  ProtocolError,
  unexpectedDocument,
} from "../shared/xml/request";

/** In the order in which they name and describe a dataset that several of them offer. */
export const Service = z.enum(["WMS", "WFS", "WCS", "WMTS"]);
export type Service = z.infer<typeof Service>;

const VERSIONS = {
  WMS: { version: "1.3.0" },
  WFS: { version: "2.0.0", acceptVersions: "2.0.0,1.1.0,1.0.0" },
  WCS: { version: "2.0.1", acceptVersions: "2.0.1,1.1.1,1.1.0,1.0.0" },
  WMTS: { version: "1.0.0" },
};

/** A tile server may have no requests at all, only this file. */
export const isTileFile = (url: string): boolean => /\/WMTSCapabilities(?:\.xml)?(?:\?|$)/i.test(url);
/** GeoServer answers for its other services at any of these, and for tiles only in its cache. */
const GEOSERVER = /^(.+\/geoserver\/(?:[^/?]+\/){0,2})(?:ows|wms|wfs|wcs)\/?$/;

export function serviceUrl(url: string, service: Service): string {
  const endpoint = endpointOf(url);
  return service === "WMTS" ? endpoint.replace(GEOSERVER, "$1gwc/service/wmts") : endpoint;
}

/** Built on the registered URL: the address that a server advertises is often its own localhost. */
export function capabilitiesUrl(url: string, service: Service): string {
  const href = serviceUrl(url, service);
  if (isTileFile(href)) return href;
  return `${href}${href.includes("?") ? "&" : "?"}service=${service}&request=GetCapabilities`;
}

export const ITEMS = ["Layer", "FeatureType", "CoverageOfferingBrief", "CoverageSummary"];
const LISTS = ["Capability", "FeatureTypeList", "ContentMetadata", "Contents"];

/** A WMS layer may have an `Identifier` too, which is some authority's and no name. */
export const nameIn = (element: XmlElement, service: Service): string | undefined =>
  service !== "WMTS" && (element.name === "Layer" || element.name === "FeatureType")
    ? element.text("Name")
    : element.text("name|Identifier|CoverageId");

/** WMTS, and WCS 1.1 and 2.0, have a root that other services use too. */
const ROOTS = {
  WMS: ["WMS_Capabilities", "WMT_MS_Capabilities"],
  WFS: ["WFS_Capabilities"],
  WCS: ["WCS_Capabilities", "Capabilities"],
  WMTS: ["Capabilities"],
};

const notCapabilities = (name: string, service: Service): SourceError =>
  unexpectedDocument({ name }, message("harvesters.ows.capabilities", { service }));

function byOffer(service: Service): Itemisation<string | undefined> {
  return {
    choose(path) {
      const [root = "", list = ""] = path;
      // Some servers send one document whatever is asked for, and it need not be read three times.
      if (!ROOTS[service].includes(root) && !root.endsWith("ExceptionReport"))
        throw notCapabilities(root, service);
      const isOffer =
        path.length > 2 &&
        LISTS.includes(list) &&
        path.every((name, depth) => depth < 2 || ITEMS.includes(name));
      if (isOffer && root === "Capabilities" && (path[2] === "Layer") !== (service === "WMTS"))
        throw notCapabilities(root, service);
      return isOffer ? "cut" : undefined;
    },
    summarise: (element) => nameIn(element, service),
  };
}

/** A service's answer, with its layers, feature types or coverages apart. Its `document` must be closed. */
export interface Capabilities {
  root: XmlElement;
  /** Each item's summary is its name. */
  document: ItemisedXml<string | undefined>;
}

export function getCapabilities(
  http: HttpClient,
  url: string,
  service: Service,
  { maxLength, retries }: { maxLength: number; retries?: number },
): Promise<Capabilities> {
  const read = async (reply: HttpStream): Promise<Capabilities> => {
    const document = new ItemisedXml(byOffer(service));
    try {
      const root = await judgeXml(reply, async () => document.load(await peek(reply), maxLength), ogcErrorIn);
      if (describes({ root, document }, service)) return { root, document };
      throw notCapabilities(root.name, service);
    } catch (error) {
      document.close();
      throw error;
    }
  };
  const get = (query?: RequestOptions["query"]): Promise<Capabilities> =>
    http.consume(
      capabilitiesUrl(url, service),
      { accept: XML_TYPES, readErrors: isRefusalStatus, retries, query },
      read,
    );

  return get(isTileFile(url) ? undefined : VERSIONS[service]).catch((error: unknown) => {
    // Versions spell names differently, so no other failure may change the one that is asked for.
    if (error instanceof ProtocolError && /version/i.test(error.said)) return get();
    throw error;
  });
}

function describes({ root, document }: Capabilities, service: Service): boolean {
  if (!ROOTS[service].includes(root.name)) return false;
  const type = root.text("ServiceIdentification/ServiceType") ?? "";
  return root.name !== "Capabilities" || type.toUpperCase().includes(service) || document.items().length > 0;
}
