import { z } from "zod";
import { defineHarvester } from "../harvester";
import { joinUrl, probe, wellKnownUrls } from "../shared/urls";
import { DATAFLOW_FORMAT } from "./dataflow";
import { dataflowToDataset } from "./dataflow-to-dataset";
import { baseOf, entriesOf, firstAnswer, listingsAt } from "./list-dataflows";

const PATHS = ["rest", "sdmx", "sdmx/v2", "ws/public/sdmxapi/rest"];

const Options = z.object({
  agency: z.string().trim().default("").meta({
    title: "Agency",
    description: "Harvest only this agency's dataflows, by its SDMX id. Leave it empty for all.",
  }),
  language: z.string().trim().toLowerCase().default("en").meta({
    title: "Main language",
    description: "Names in other languages are kept as translations.",
  }),
});

export default defineHarvester({
  info: {
    id: "sdmx",
    title: "SDMX web service",
    description: "Each dataflow of an SDMX 2.1 or 3.0 service, in its latest version.",
    exampleUrl: "https://stats.example.org/rest",
  },
  options: Options,

  async *gather({ http, url, options, memory }) {
    // Once a request has worked it is the only one: another may list other dataflows, or link them otherwise.
    const all = listingsAt(url, options.agency);
    const known = all.filter((listing) => listing.url === memory);
    const answer = await firstAnswer(http, known.length ? known : all);
    const entries = entriesOf(answer.structures, answer.api, options.language);
    yield { entries, total: entries.length };
    return { coverage: "complete", memory: answer.url };
  },

  toDataset: dataflowToDataset,
  format: DATAFLOW_FORMAT,
  originalUrl(remoteId, { url }) {
    const key = remoteId.split(":").map(encodeURIComponent).join("/");
    const isVersion3 = /\/(?:v2|3\.0|structure)(?:\/|$)/.test(new URL(url).pathname);
    return joinUrl(baseOf(url), isVersion3 ? `structure/dataflow/${key}/~` : `dataflow/${key}/latest`);
  },

  detect: ({ url, http }) =>
    probe([url.href, ...wellKnownUrls(url, PATHS)], async (endpoint) => {
      const listings = listingsAt(endpoint, "").slice(0, endpoint === url.href ? undefined : 2);
      await firstAnswer(http, listings);
      return { url: endpoint, confidence: endpoint === url.href ? 0.95 : 0.8 };
    }),
});
