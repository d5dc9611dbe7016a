import { z } from "zod";
import { message } from "../../messages/message";

export const StacOptions = z.object({
  grain: z.enum(["collections", "items"]).default("collections").meta({
    title: "One dataset for each of the",
    description:
      "Items are single scenes or files, and can run to millions. Choose them only if they are the product.",
  }),
  collections: z.array(z.string()).default([]).meta({
    title: "Only these collections",
    description: "Their ids. Leave empty for all.",
  }),
});
export type StacOptions = z.infer<typeof StacOptions>;

export const NOT_CHOSEN = message("harvesters.stac.notChosen");

export function isChosen({ collections }: StacOptions, id: string | undefined): boolean {
  return collections.length === 0 || collections.includes(id ?? "");
}
