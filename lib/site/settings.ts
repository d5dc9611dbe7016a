import { isDeepStrictEqual } from "node:util";
import { recordAudit } from "@/lib/audit/record-audit";
import { db, type Models, transaction, type Transaction } from "@/lib/db";
import { editable } from "@/lib/editable";
import { message, type Message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { type Actor, authorise } from "@/lib/model/account/actor";
import type { IfMatch } from "@/lib/model/etag";
import { type SettingsChanges, type SettingsView, SiteSettings } from "@/lib/model/site/site";
import { readValue, writeValue } from "./stored-value";

const KEY = "site";

const StoredSettings = SiteSettings.partial();

const DEFAULTS: SiteSettings = {
  name: "Harvest Manager",
  logoUrl: null,
  legalLinks: [],
  catalogTitle: "Open data catalog",
  catalogDescription: "Datasets gathered from many catalogs, in one place.",
  publisherName: "Harvest Manager",
  contactEmail: null,
  lockedFields: [],
  retention: { revisionDays: null, recordDays: null },
};

const keptFor = (days: number | null): Message =>
  days === null ? message("site.keptForEver") : message("site.keptForDays", { days });

const EDITABLE = editable<SiteSettings>(() => message("site.subject"), {
  name: message("site.fields.name"),
  logoUrl: {
    label: message("site.fields.logo"),
    show: ({ logoUrl }) => logoUrl && say(message("site.newLogo")),
  },
  legalLinks: {
    label: message("site.fields.legalLinks"),
    show: ({ legalLinks }) => legalLinks.map(({ label, url }) => `${label}: ${url}`),
  },
  catalogTitle: message("site.fields.catalogTitle"),
  catalogDescription: message("site.fields.catalogDescription"),
  publisherName: message("site.fields.publisherName"),
  contactEmail: message("site.fields.contactEmail"),
  lockedFields: {
    label: message("site.fields.lockedFields"),
    show: ({ lockedFields }) => lockedFields.map((field) => say(message(`labels.fields.${field}`))),
  },
  retention: {
    label: message("site.fields.retention"),
    show: ({ retention }) => [
      say(message("site.revisionsKept", { time: keptFor(retention.revisionDays) })),
      say(message("site.recordsKept", { time: keptFor(retention.recordDays) })),
    ],
  },
});

/** Holds no secret, so any page may show it. */
export async function siteSettings(models: Models = db): Promise<SiteSettings> {
  return { ...DEFAULTS, ...(await readValue(models, KEY, StoredSettings)) };
}

export async function readSettings(actor: Actor): Promise<SettingsView> {
  authorise(actor, "site.configure");
  return viewOf(await siteSettings());
}

export async function updateSettings(
  actor: Actor,
  changes: SettingsChanges,
  ifMatch?: IfMatch,
): Promise<SettingsView> {
  authorise(actor, "site.configure");
  return transaction((tx) => storeSettings(tx, actor, changes, ifMatch));
}

export async function storeSettings(
  tx: Transaction,
  actor: Actor,
  changes: Partial<SiteSettings>,
  ifMatch: IfMatch,
): Promise<SettingsView> {
  await tx.sql.lock(KEY);
  const before = await siteSettings(tx);
  EDITABLE.requireUnchanged(before, ifMatch);
  const after = { ...before, ...changes };
  const changed = (Object.keys(changes) as (keyof SiteSettings)[]).filter(
    (name) => !isDeepStrictEqual(before[name], after[name]),
  );
  if (changed.length === 0) return viewOf(before);

  await writeValue(tx, KEY, after);
  await recordAudit(tx, actor, {
    action: "settings.update",
    summary: message("site.audit.changed", { fields: changed }),
    details: Object.fromEntries(changed.map((name) => [name, { from: before[name], to: after[name] }])),
  });
  return viewOf(after);
}

function viewOf(settings: SiteSettings): SettingsView {
  return { ...settings, etag: EDITABLE.etag(settings) };
}
