import { message } from "../../messages/message";
import type { Entry } from "../harvester";
import type { Package } from "./action-api";

export function idOf(item: unknown): string | undefined {
  const { id, name } = (item ?? {}) as Package;
  const key = id || name;
  return typeof key === "string" || typeof key === "number" ? String(key) : undefined;
}

export function toEntry(item: unknown): Entry<Package> {
  const remoteId = idOf(item);
  if (!remoteId) return { error: message("harvesters.ckan.noIdentifier"), record: item };

  // Visits change these counts, and an unchanged package must keep the same original.
  const raw = item as Package;
  if (raw.tracking_summary) {
    for (const holder of [raw, raw.resources].flat() as (Package | null)[]) {
      if (holder?.tracking_summary) holder.tracking_summary = undefined;
    }
  }
  return { remoteId, raw };
}
