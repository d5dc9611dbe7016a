import { z } from "zod";
import { message } from "../../messages/message";
import { saying } from "../../messages/say";
import { Email } from "../account/account";
import { DatasetField } from "../dataset/dataset";
import { Etag } from "../etag";

const line = (most: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, saying(message("model.input.empty")))
    .max(most, saying(message("model.input.tooLong", { most })));

export const WebAddress = z
  .url({ protocol: /^https?$/, ...saying(message("model.input.badAddress")) })
  .max(2000);

const Days = z
  .number(saying(message("model.input.noDays")))
  .int(saying(message("model.input.partDays")))
  .min(1, saying(message("model.input.tooFewDays")))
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

export const SettingsView = SiteSettings.extend({ etag: Etag });
export type SettingsView = z.infer<typeof SettingsView>;
