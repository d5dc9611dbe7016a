import { z } from "zod";

export const DcatOptions = z.object({
  pages: z.boolean().default(true).meta({
    title: "Look for more pages",
    description: "Asks a data.json for ?page=2. Turn it off for a server that fails on unknown parameters.",
  }),
  changesOnly: z.boolean().default(true).meta({
    title: "Ask for changes only",
    description: "Sends modified_since to a paged RDF feed in regular runs.",
  }),
});
export type DcatOptions = z.infer<typeof DcatOptions>;
