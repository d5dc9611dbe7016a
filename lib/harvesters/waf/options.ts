import { z } from "zod";
import { KeptTypes } from "../iso/geospatial-record";

export const WafOptions = z.object({
  subfolders: z
    .boolean()
    .default(true)
    .meta({ title: "Include subfolders", description: "Down to ten levels." }),
  types: KeptTypes,
});
export type WafOptions = z.infer<typeof WafOptions>;
