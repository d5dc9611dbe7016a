import { z } from "zod";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { SearchFilters } from "@/lib/model/search/search";
import { treeOf } from "@/lib/search/filter/parameters";
import { type FilterTree, isEverything } from "@/lib/search/filter/tree";
import { publicUrl } from "./identity";

export function countUpTo(most: number): z.ZodCoercedNumber {
  const help = `Use a whole number from 1 to ${most}.`;
  return z.coerce.number(help).int(help).min(1, help).max(most, help);
}

/** A repeated name is a list, and an empty value is no value. One that the feed does not know is refused. */
export function readQuery<Schema extends z.ZodObject>(
  schema: Schema,
  given: URLSearchParams,
): z.output<Schema> {
  const known = Object.keys(schema.shape);
  const fields: Record<string, string | string[]> = {};
  for (const [name, value] of given) {
    if (!known.includes(name))
      throw new AppError("invalid", message("feeds.unknownParameter", { name, known }));
    if (value) fields[name] = name in fields ? [fields[name] ?? [], value].flat() : value;
  }
  return schema.parse(fields);
}

/** The part of the catalog that one base URL serves. */
export interface PathScope {
  baseUrl: string;
  filter: FilterTree;
}

/** For a protocol that has no room for search's filters among its parameters, they are in the path: /oai/hvd=true. */
export function scopeInPath({ pathname }: URL, base: string): PathScope {
  const filters = pathname.slice(pathname.indexOf(base) + base.length + 1);
  const filter = treeOf(readQuery(SearchFilters, new URLSearchParams(filters)));
  if (filters && isEverything(filter)) throw new AppError("invalid", message("feeds.emptyFilter", { base }));
  return { baseUrl: publicUrl(filters ? `${base}/${filters}` : base), filter };
}

/** A feed's address with the parameters that were given, less or more these. */
export function addressOf(
  path: string,
  given: URLSearchParams,
  changes: Record<string, string | number | undefined> = {},
): string {
  const parameters = new URLSearchParams(given);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) parameters.delete(name);
    else parameters.set(name, String(value));
  }
  return publicUrl(parameters.size > 0 ? `${path}?${parameters}` : path);
}
