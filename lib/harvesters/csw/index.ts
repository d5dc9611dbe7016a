import { defineHarvester } from "../harvester";
import { GEONETWORK_NOISE } from "../shared/noise";
import { geospatialToDataset } from "../iso/geospatial-record";
import { rereadEach } from "../shared/reread";
import { probe, wellKnownUrls } from "../shared/urls";
import { XML_FORMAT } from "../shared/xml/format";
import { listCatalog, listIdentifiers } from "./list-catalog";
import { CswOptions } from "./options";
import { fetchRecord, readRecord } from "./read-record";
import { endpointOf, getCapabilities, recordUrl } from "./requests";

const PATHS = ["csw", "srv/eng/csw", "geonetwork/srv/eng/csw", "catalogue/csw", "geoportal/csw"];

export default defineHarvester({
  info: {
    id: "csw",
    title: "CSW catalog",
    description:
      "Each ISO or Dublin Core record of a dataset, series or service, from GeoNetwork, pycsw, GeoNode and others.",
    exampleUrl: "https://geo.example.org/geonetwork/srv/eng/csw",
    group: "maps",
    knownAs: ["GeoNetwork", "pycsw", "GeoNode", "Esri Geoportal"],
  },
  options: CswOptions,
  pagesCanShift: true,
  gather: listCatalog,
  fetch: fetchRecord,
  listIdentifiers,
  reread: (records, context) => rereadEach(records, (id) => readRecord(context, id)),
  toDataset: (record, { options }) => geospatialToDataset(record, options.types),
  format: XML_FORMAT,
  noise: GEONETWORK_NOISE,
  originalUrl: (id, { url, options }) =>
    recordUrl(url, id, options.schema === "automatic" ? "iso" : options.schema),

  detect({ url, http }) {
    const pasted = endpointOf(url);
    return probe([pasted, ...wellKnownUrls(url, PATHS)], async (endpoint) => {
      const { title } = await getCapabilities(http, endpoint);
      return { url: endpoint, title, confidence: endpoint === pasted ? 0.97 : 0.85 };
    });
  },
});
