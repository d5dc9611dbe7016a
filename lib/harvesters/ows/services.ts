import { z } from "zod";
import { withoutParameters } from "@/lib/http/query";
import type { HttpClient, RequestOptions } from "@/lib/http/types";
import type { XmlElement } from "@/lib/xml/element";
import { getXml, ogcErrorIn, ProtocolError, unexpectedDocument } from "../shared/xml/request";

/** In the order in which they name and describe a dataset that several of them offer. */
export const Service = z.enum(["WMS", "WFS", "WCS"]);
export type Service = z.infer<typeof Service>;

const VERSIONS = {
  WMS: { version: "1.3.0" },
  WFS: { version: "2.0.0", acceptVersions: "2.0.0,1.1.0,1.0.0" },
  WCS: { version: "2.0.1", acceptVersions: "2.0.1,1.1.1,1.1.0,1.0.0" },
};
const REQUEST_PARAMETERS = (
  "service request version acceptVersions sections updateSequence format outputFormat layers styles " +
  "typeName typeNames coverageId bbox crs srs width height transparent"
).split(" ");

export function endpointOf(url: string | URL): string {
  return withoutParameters(url, REQUEST_PARAMETERS).href.replace(/#.*/, "");
}

// Every layer of a source asks for the same one.
let lastEndpoint = { url: "", href: "" };

/** Built on the registered URL: the address that a server advertises is often its own localhost. */
export function capabilitiesUrl(url: string, service: Service): string {
  if (lastEndpoint.url !== url) lastEndpoint = { url, href: endpointOf(url) };
  const { href } = lastEndpoint;
  return `${href}${href.includes("?") ? "&" : "?"}service=${service}&request=GetCapabilities`;
}

export async function getCapabilities(
  http: HttpClient,
  url: string,
  service: Service,
  options: RequestOptions = {},
): Promise<XmlElement> {
  const get = (query?: RequestOptions["query"]): Promise<XmlElement> =>
    getXml(http, capabilitiesUrl(url, service), ogcErrorIn, { ...options, query });
  const root = await get(VERSIONS[service]).catch((error: unknown) => {
    // Versions spell names differently, so no other failure may change the one that is asked for.
    if (error instanceof ProtocolError && /version/i.test(error.message)) return get();
    throw error;
  });
  if (serviceOf(root) !== service) throw unexpectedDocument(root, `a ${service}'s capabilities`);
  return root;
}

function serviceOf(root: XmlElement): Service | undefined {
  if (root.name === "WMS_Capabilities" || root.name === "WMT_MS_Capabilities") return "WMS";
  if (root.name === "WFS_Capabilities") return "WFS";
  if (root.name === "WCS_Capabilities") return "WCS";
  const isCoverages =
    /WCS/i.test(root.text("ServiceIdentification/ServiceType") ?? "") || root.one("Contents/CoverageSummary");
  return root.name === "Capabilities" && isCoverages ? "WCS" : undefined;
}
