import { z } from "zod";
import { KeptTypes } from "../iso/geospatial-record";

export const Schema = z.enum(["iso", "iso-19115-3", "dublin-core"]);
export type Schema = z.infer<typeof Schema>;

export const CswOptions = z.object({
  filter: z.string().trim().default("").meta({
    title: "CQL filter",
    description: "Harvest only matching records, such as: AnyText like '%water%'",
  }),
  schema: z
    .enum(["automatic", ...Schema.options])
    .default("automatic")
    .meta({
      title: "Metadata format",
      description: "Automatic asks for ISO 19139, and for Dublin Core if the catalog has no ISO.",
    }),
  types: KeptTypes,
  pageSize: z.number().int().min(1).max(500).default(100).meta({
    title: "Records per request",
    description: "Lower it for a catalog that times out.",
  }),
});
export type CswOptions = z.infer<typeof CswOptions>;
