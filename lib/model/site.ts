import { z } from "zod";
import { Email } from "./accounts";
import { DatasetField } from "./dataset";

const line = (most: number): z.ZodString =>
  z.string().trim().min(1, "Fill this in.").max(most, `Use at most ${most} characters.`);

export const WebAddress = z
  .url({ protocol: /^https?$/, error: "Enter an address that starts with https://." })
  .max(2000);

const Days = z
  .number("Enter a number of days.")
  .int("Enter a whole number of days.")
  .min(1, "Keep them for at least a day.")
  .max(36_500)
  .nullable();

const EditableSettings = z.object({
  name: line(80).describe("Shown in the header and in mail"),
  legalLinks: z.array(z.object({ label: line(60), url: WebAddress })).max(10),
  catalogTitle: line(200),
  catalogDescription: line(2000),
  publisherName: line(200).describe("Who publishes the catalog itself"),
  contactEmail: Email.nullable().describe("The catalog's public contact"),
  lockedFields: z.array(DatasetField).describe("Dataset fields that no harvest overwrites"),
  retention: z.object({
    revisionDays: Days.describe("How long superseded revisions are kept; null keeps them"),
    recordDays: Days.describe("How long a run's per-record detail is kept; null keeps it"),
  }),
});

export const SettingsChanges = EditableSettings.partial();
export type SettingsChanges = z.infer<typeof SettingsChanges>;

export const SiteSettings = EditableSettings.extend({ logoUrl: z.string().nullable() });
export type SiteSettings = z.infer<typeof SiteSettings>;
