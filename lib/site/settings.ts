import { isDeepStrictEqual } from "node:util";
import { recordAudit } from "@/lib/audit/record-audit";
import { db, type Models, transaction, type Transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { SettingsChanges, SiteSettings } from "@/lib/model/site";
import { readValue, writeValue } from "./stored-value";

const KEY = "site";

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

/** Holds no secret, so any page may show it. */
export async function siteSettings(models: Models = db): Promise<SiteSettings> {
  return { ...DEFAULTS, ...(await readValue<Partial<SiteSettings>>(models, KEY)) };
}

export function updateSettings(actor: Actor, changes: SettingsChanges): Promise<SiteSettings> {
  return transaction((tx) => storeSettings(tx, actor, changes));
}

export async function storeSettings(
  tx: Transaction,
  actor: Actor,
  changes: Partial<SiteSettings>,
): Promise<SiteSettings> {
  await tx.sql.lock(KEY);
  const before = await siteSettings(tx);
  const after = { ...before, ...changes };
  const changed = (Object.keys(changes) as (keyof SiteSettings)[]).filter(
    (name) => !isDeepStrictEqual(before[name], after[name]),
  );
  if (changed.length === 0) return before;

  await writeValue(tx, KEY, after);
  await recordAudit(tx, actor, {
    action: "settings.update",
    summary: `Changed the site settings: ${changed.join(", ")}`,
    details: Object.fromEntries(changed.map((name) => [name, { from: before[name], to: after[name] }])),
  });
  return after;
}
