import { z } from "zod";

export const OaiOptions = z.object({
  set: z.string().trim().default("").meta({
    title: "Set",
    description:
      "Harvest only this setSpec. Leave it empty for the set in the URL, or else the whole repository.",
  }),
  metadataPrefix: z.string().trim().default("").meta({
    title: "Metadata format",
    description: "Leave it empty for the richest that is offered: dcat_ap, then DataCite, then oai_dc.",
  }),
  types: z
    .array(z.string().trim().min(1))
    .min(1)
    .default(["dataset", "research data", "c_ddb1", "data service"])
    .meta({
      title: "Types to keep",
      description:
        "A record is kept when one of its types contains one of these, whatever the case or spacing.",
    }),
  keepAll: z.boolean().default(false).meta({
    title: "Keep every record",
    description: "For a repository that holds only data and does not label it, such as an older Dataverse.",
  }),
});
export type OaiOptions = z.infer<typeof OaiOptions>;
