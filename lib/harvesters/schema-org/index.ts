import { z } from "zod";
import { isUrl } from "@/lib/vocabulary/code-lists";
import { defineHarvester } from "../harvester";
import { detect } from "./detect";
import { gather } from "./gather";
import { NOISE, toDataset } from "./to-dataset";

export default defineHarvester({
  info: {
    id: "schema-org",
    title: "Website with schema.org markup",
    description:
      "Each Dataset that the pages in a site's sitemap describe in JSON-LD, or that one page or Croissant file does.",
    exampleUrl: "https://data.example.org/sitemap.xml",
    group: "web",
    knownAs: [
      "schema.org",
      "Sitemap",
      "Croissant",
      "JSON-LD",
      "Google Dataset Search",
      "Science on Schema.org",
      "PANGAEA",
    ],
  },
  options: z.object({}),
  gather,
  listsFailed: true,
  toDataset,
  noise: NOISE,
  originalUrl: (remoteId, { url }) => (isUrl(remoteId) ? remoteId : url),
  detect,
});
