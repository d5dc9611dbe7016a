import { z } from "zod";
import { Etag } from "../etag";
import { Flag, Id, listOf } from "../paging";
import { RepositorySettings } from "./repository";

export const MOST_LISTED = 1000;
export const MOST_LIST_BYTES = 2 ** 20;

export const ListFileOptions = z.object({
  organisationId: Id.optional().describe("For rows that name no organisation"),
  encoding: z.string().max(40).optional().describe("Of the file, if it is not UTF-8"),
});
export type ListFileOptions = z.infer<typeof ListFileOptions>;

export const ListedRow = z.object({
  line: z.number(),
  outcome: z.enum(["registered", "exists", "failed"]),
  id: Id.optional(),
  url: z.string().optional(),
  name: z.string().optional(),
  protocol: z.string().optional(),
  message: z.string().optional().describe("Why it failed"),
});
export type ListedRow = z.infer<typeof ListedRow>;

export const ListedRows = listOf(ListedRow).extend({
  ignoredColumns: z.array(z.string()).describe("The headings that were not understood"),
});
export type ListedRows = z.infer<typeof ListedRows>;

export function describeIgnored(columns: string[]): string {
  const names = new Intl.ListFormat("en-GB").format(columns.map((heading) => `"${heading}"`));
  return `Ignored the ${columns.length === 1 ? "column" : "columns"} ${names}.`;
}

// Pausing is left out: it is a repository's state for the moment, which applying a file must not undo.
const { name, url, protocol, paused, ...adjustable } = RepositorySettings.shape;

export const Definition = z.strictObject({
  id: z
    .uuid()
    .optional()
    .describe("Lets a repository be renamed and moved without being taken for a new one"),
  organisation: name.describe("Its name. An unknown one is created"),
  name,
  url: url.describe("Without any password or key"),
  protocol,
  ...z.object(adjustable).partial().shape,
});
export type Definition = z.infer<typeof Definition>;

export const Definitions = z.object({ repositories: z.array(Definition).max(10_000) });
export type Definitions = z.infer<typeof Definitions>;

export const ApplyDefinitions = Definitions.extend({
  dryRun: Flag.default(false).describe("Report what would change, and change nothing"),
});
export type ApplyDefinitions = z.infer<typeof ApplyDefinitions>;

export const AppliedDefinition = z.object({
  id: Id.optional(),
  name: z.string(),
  outcome: z
    .enum(["created", "updated", "unchanged", "deleted"])
    .describe("A deleted repository is left deleted"),
  changed: z.array(z.string()),
});
export type AppliedDefinition = z.infer<typeof AppliedDefinition>;

export const AppliedDefinitions = listOf(AppliedDefinition).extend({ etag: Etag });
export type AppliedDefinitions = z.infer<typeof AppliedDefinitions>;
