import { z } from "zod";

export const Paging = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(50).describe("How many items to return"),
  offset: z.coerce.number().int().min(0).max(1e9).default(0).describe("How many items to pass over"),
});
export type Paging = z.infer<typeof Paging>;

export interface List<Item> {
  items: Item[];
  total: number;
}

export function listOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; total: z.ZodNumber }> {
  return z.object({ items: z.array(item), total: z.number() });
}

/** A yes or no that may arrive as JSON or as text in a query string. */
export const Flag = z.union([z.boolean(), z.stringbool()]);

export const Id = z.string().min(1).max(200);
export const ById = z.object({ id: Id });
