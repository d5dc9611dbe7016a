import { z } from "zod";

const names = (title: string, description: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string().trim().min(1)).default([]).meta({ title, description });
const off = (title: string, description: string): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(false).meta({ title, description });

export const CkanOptions = z.object({
  query: z.string().trim().default("").meta({
    title: "Search",
    description: "Only packages that match this search.",
  }),
  filter: z.string().trim().default("").meta({
    title: "Filter",
    description: "A Solr filter such as res_format:CSV or dataset_type:dataset.",
  }),
  includeOrganisations: names("Only these organisations", "Their names as they stand in the portal's URLs."),
  excludeOrganisations: names("Not these organisations", "Their names as they stand in the portal's URLs."),
  includeGroups: names("Only these groups", "Their names as they stand in the portal's URLs."),
  excludeGroups: names("Not these groups", "Their names as they stand in the portal's URLs."),
  defaultTags: names("Keywords to add", "Added to every dataset."),
  defaultThemes: names("Themes to add", "Added to every dataset."),
  defaultExtras: z
    .array(z.string().regex(/^[^=]+=/, "Write each extra as name=value"))
    .default([])
    .meta({
      title: "Extras to add",
      description: "Each as name=value. A value may use {dataset_id} and {harvest_source_url}.",
    }),
  overrideExtras: off("Added extras win", "Replace a package's own extra of the same name."),
  cleanTags: off("Clean keywords", "Lower case, no accents, and dashes for spaces."),
  alwaysListAll: off("Always list everything", "For a portal whose modification dates cannot be trusted."),
  pageSize: z.int().min(1).max(1000).default(500).meta({
    title: "Page size",
    description: "Packages to ask for at once.",
  }),
});
export type CkanOptions = z.infer<typeof CkanOptions>;

/** The options as Solr clauses, each of which must hold. */
export function filterClauses(options: CkanOptions): string[] {
  const anyOf = (field: string, values: string[]): string | undefined =>
    values.length ? `${field}:(${values.map(quoted).join(" OR ")})` : undefined;
  // Solr finds nothing for a bracket that only excludes.
  const own = options.filter.startsWith("-") ? options.filter : options.filter && `+(${options.filter})`;
  return [
    own,
    anyOf("+organization", options.includeOrganisations),
    anyOf("-organization", options.excludeOrganisations),
    anyOf("+groups", options.includeGroups),
    anyOf("-groups", options.excludeGroups),
  ].filter((clause): clause is string => !!clause);
}

export function quoted(value: string): string {
  return `"${value.replace(/["\\]/g, "\\$&")}"`;
}
