import { z } from "zod";
import { defineHarvester } from "../harvester";
import { OWS_NOISE } from "../shared/noise";
import { probe, wellKnownUrls } from "../shared/urls";
import { endpointOf } from "../shared/xml/endpoints";
import { PROBE_LENGTH } from "../shared/xml/request";
import { OFFERS_FORMAT } from "./offers";
import { offersToDataset } from "./offers-to-dataset";
import { readServices } from "./read-services";
import { capabilitiesUrl, getCapabilities, isTileFile, Service } from "./services";

const PATHS = ["ows", "geoserver/ows", "wms", "cgi-bin/mapserv", "wmts"];
const TILE_FILE = "1.0.0/WMTSCapabilities.xml";
/** What stands before a tile's path, or a template's. */
const TILE_SERVER = /^.*?\/wmts(?=\/|$)|^.*?(?=\/1\.0\.0\/)/i;

const Options = z.object({
  services: z.array(Service).min(1).default(Service.options).meta({
    title: "Services",
    description: "Which to ask for. One that the server does not offer is no error.",
  }),
});

export default defineHarvester({
  info: {
    id: "ows",
    title: "WMS, WFS, WCS or WMTS server",
    description:
      "Each named layer, feature type or coverage. A name that several services offer is one dataset.",
    exampleUrl: "https://maps.example.org/geoserver/ows",
    group: "maps",
    knownAs: ["GeoServer", "MapServer", "QGIS Server", "deegree", "MapProxy", "GeoWebCache"],
  },
  options: Options,
  gather: readServices,
  toDataset: offersToDataset,
  noise: OWS_NOISE,
  format: OFFERS_FORMAT,
  originalUrl(_name, { url, options: { services } }) {
    const named = services.find((service) => url.toUpperCase().includes(service));
    return capabilitiesUrl(url, named ?? services[0] ?? "WMS");
  },

  detect({ url, page, http }) {
    const pasted = endpointOf(url);
    const tiles = TILE_SERVER.exec(url.pathname)?.[0];
    // A server with only its file has no page of its own.
    const folder = tiles ?? (page || url.search ? "" : url.pathname.replace(/\/+$/, ""));
    const guesses = [
      ...wellKnownUrls(url, PATHS),
      ...(tiles ? [url.origin + tiles] : []),
      `${url.origin}${folder}/${TILE_FILE}`,
      ...(page && url.pathname === "/" ? [`${url.origin}/wmts/${TILE_FILE}`] : []),
    ];
    return probe([pasted, ...guesses], async (endpoint) => {
      const likeliest = /wmts(?:Capabilities\.xml)?$/i.test(endpoint) ? "WMTS" : "WMS";
      const services = endpoint === pasted && !isTileFile(pasted) ? Service.options : ([likeliest] as const);
      const root = await Promise.any(
        services.map(async (service) => {
          const { root, document } = await getCapabilities(http, endpoint, service, {
            maxLength: PROBE_LENGTH,
          });
          document.close();
          return root;
        }),
      );
      // Below a CSW or STAC found on the same host, whose records say far more than a layer does.
      const confidence = endpoint === pasted ? 0.7 : 0.55;
      return { url: endpoint, title: root.text("Service|ServiceIdentification/Title|label"), confidence };
    });
  },
});
