import { z } from "zod";

export const OdsOptions = z.object({
  federated: z.boolean().default(true).meta({
    title: "Keep federated datasets",
    description: "Those that the portal shows on behalf of another.",
  }),
  restricted: z.boolean().default(false).meta({
    title: "Keep datasets that are not public",
    description: "Those that only an API key can see. Their descriptions are then published here.",
  }),
});
export type OdsOptions = z.infer<typeof OdsOptions>;
