import { createHash } from "node:crypto";
import { z } from "zod";
import { db, transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { type Actor, authorise } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { SettingsView } from "@/lib/model/site/site";
import { storeSettings } from "./settings";
import { readValue, writeValue } from "./stored-value";

const KEY = "logo";
export const MAX_LOGO_BYTES = 512 * 2 ** 10;

/** What each accepted format has in its first bytes, read as Latin-1. */
const SIGNATURES: Record<string, RegExp> = {
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xFF\xD8\xFF/,
  "image/webp": /^RIFF.{4}WEBP/s,
  "image/svg+xml": /<svg[\s>]/,
};

const StoredLogo = z.object({ type: z.string(), base64: z.string() });
type StoredLogo = z.infer<typeof StoredLogo>;

/** It lives in the database, so every node and every backup has it. */
export async function saveLogo(actor: Actor, bytes: Buffer, ifMatch?: IfMatch): Promise<SettingsView> {
  authorise(actor, "site.configure");
  const head = bytes.toString("latin1", 0, 4096);
  const type = Object.keys(SIGNATURES).find((type) => SIGNATURES[type]?.test(head));
  if (!type) throw new AppError("invalid", message("site.badLogo"));

  const version = createHash("sha256").update(bytes).digest("hex").slice(0, 12);
  return transaction(async (tx) => {
    const settings = await storeSettings(tx, actor, { logoUrl: `/api/v1/site/logo?v=${version}` }, ifMatch);
    await writeValue(tx, KEY, { type, base64: bytes.toString("base64") } satisfies StoredLogo);
    return settings;
  });
}

export async function removeLogo(actor: Actor, ifMatch?: IfMatch): Promise<SettingsView> {
  authorise(actor, "site.configure");
  return transaction(async (tx) => {
    const settings = await storeSettings(tx, actor, { logoUrl: null }, ifMatch);
    await tx.setting.deleteMany({ where: { key: KEY } });
    return settings;
  });
}

export async function readLogo(): Promise<Blob> {
  const logo = await readValue(db, KEY, StoredLogo);
  if (!logo) throw new AppError("not_found", message("site.noLogo"));
  return new Blob([Buffer.from(logo.base64, "base64")], { type: logo.type });
}
