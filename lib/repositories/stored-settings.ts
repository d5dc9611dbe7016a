import { isDeepStrictEqual } from "node:util";
import type { Rows } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import { AppError } from "@/lib/model/errors";
import { RepositorySettings } from "@/lib/model/repository/repository";

export type SettingName = keyof RepositorySettings;

export const DEFAULT_SETTINGS = {
  frequency: "daily",
  options: {},
  paused: false,
  delayMs: 0,
  userAgent: null,
  importTables: true,
  review: "all",
  lockedFields: [],
} satisfies Partial<RepositorySettings>;

const SETTING = RepositorySettings.shape;
const SETTING_NAMES = RepositorySettings.keyof().options;

export function settingsOf(row: Rows.Repository): RepositorySettings {
  return {
    name: row.name,
    url: row.url,
    protocol: row.protocol,
    options: parseJsonColumn(SETTING.options, row.options),
    frequency: SETTING.frequency.parse(row.frequency),
    paused: row.paused,
    delayMs: row.delayMs,
    userAgent: row.userAgent,
    importTables: row.importTables,
    review: SETTING.review.parse(row.review),
    lockedFields: parseJsonColumn(SETTING.lockedFields, row.lockedFields),
  };
}

export function columnsOf(settings: RepositorySettings): Pick<Rows.Repository, SettingName> {
  return {
    ...settings,
    options: JSON.stringify(settings.options),
    lockedFields: JSON.stringify(settings.lockedFields),
  };
}

/** `base` with every setting that `changes` gives. Anything else in `changes` is passed over. */
export function withChanges(
  base: RepositorySettings,
  changes: Partial<RepositorySettings>,
): RepositorySettings {
  const given = SETTING_NAMES.filter((name) => changes[name] !== undefined);
  const merged = { ...base, ...Object.fromEntries(given.map((name) => [name, changes[name]])) };
  return {
    ...merged,
    userAgent: merged.userAgent || null,
    lockedFields: [...new Set(merged.lockedFields)].sort(),
  };
}

export function changedSettings(before: RepositorySettings, after: RepositorySettings): SettingName[] {
  return SETTING_NAMES.filter((name) => !isDeepStrictEqual(before[name], after[name]));
}

export function checkMayChange(actor: Actor, changed: string[]): void {
  if (can(actor, "repository.set-policy")) return;
  if (changed.includes("review"))
    throw new AppError("forbidden", message("repositories.refused.reviewPolicy"));
  if (changed.includes("lockedFields"))
    throw new AppError("forbidden", message("repositories.refused.lockedFields"));
}
