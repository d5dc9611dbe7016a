import { withQuery } from "@/lib/http/query";
import { defineHarvester } from "../harvester";
import { GEONETWORK_NOISE } from "../shared/noise";
import { rereadEach } from "../shared/reread";
import { XML_FORMAT } from "../shared/xml/format";
import { detect } from "./detect";
import { fetchRecord, readRecord } from "./entries";
import { DUBLIN_CORE } from "./formats";
import { listIdentifiers, listRepository } from "./list-repository";
import { OaiOptions } from "./options";
import { recordToDataset } from "./record-to-dataset";
import { endpointOf } from "./requests";

export default defineHarvester({
  info: {
    id: "oai-pmh",
    title: "OAI-PMH repository",
    description:
      "Each DataCite or Dublin Core record whose type is a dataset or a service. Articles and theses are skipped.",
    exampleUrl: "https://repository.example.org/oai/request",
    group: "research",
    knownAs: ["DSpace", "EPrints", "Figshare", "Pure"],
  },
  options: OaiOptions,
  pagesCanShift: true,
  gather: listRepository,
  fetch: fetchRecord,
  listIdentifiers,
  reread: (records, context) => rereadEach(records, (identifier) => readRecord(context, identifier)),
  toDataset: recordToDataset,
  format: XML_FORMAT,
  noise: GEONETWORK_NOISE,
  originalUrl(identifier, { url, options }) {
    const metadataPrefix = options.metadataPrefix || DUBLIN_CORE;
    return withQuery(endpointOf(url), { verb: "GetRecord", identifier, metadataPrefix }).href;
  },
  detect,
});
