import { z } from "zod";

export const OgcApiOptions = z.object({
  records: z.boolean().default(false).meta({
    title: "Harvest the records of catalog collections",
    description: "Each dataset that an OGC API Records collection describes takes that collection's place.",
  }),
});
export type OgcApiOptions = z.infer<typeof OgcApiOptions>;
