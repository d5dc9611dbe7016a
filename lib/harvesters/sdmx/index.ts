import { z } from "zod";
import { defineHarvester } from "../harvester";
import { inBatches, lengthToRead, ONLY_THE_START } from "../shared/in-batches";
import { joinUrl, probe, wellKnownUrls } from "../shared/urls";
import { PROBE_LENGTH } from "../shared/xml/request";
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
    group: "statistics",
    knownAs: [".Stat Suite", "Fusion Registry", "Eurostat"],
  },
  options: Options,

  async *gather(context) {
    const { http, url, options, memory } = context;
    // Once a request has worked it is the only one: another may list other dataflows, or link them otherwise.
    const all = listingsAt(url, options.agency);
    const known = all.filter((listing) => listing.url === memory);
    const answer = await firstAnswer(http, known.length ? known : all, lengthToRead(context));
    const { byKind, document } = answer.structures;
    try {
      const isWhole = document?.isWhole ?? true;
      const expected = [...byKind.values()].reduce((sum, artefacts) => sum + artefacts.length, 0);
      const listed = entriesOf(answer.structures, answer.api, options.language);
      for (const { entries } of inBatches(listed, () => document?.scratch.read ?? 0))
        yield isWhole ? { entries, expected } : { entries, caveat: ONLY_THE_START };
      return isWhole
        ? { coverage: "complete", memory: answer.url }
        : { coverage: "incomplete", reason: ONLY_THE_START };
    } finally {
      document?.close();
    }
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
      (await firstAnswer(http, listings, PROBE_LENGTH)).structures.document?.close();
      return { url: endpoint, confidence: endpoint === url.href ? 0.95 : 0.8 };
    }),
});
