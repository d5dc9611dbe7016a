import { createHash } from "node:crypto";
import { db, transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { SiteSettings } from "@/lib/model/site";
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

interface StoredLogo {
  type: string;
  base64: string;
}

/** It lives in the database, so every node and every backup has it. */
export async function saveLogo(actor: Actor, bytes: Buffer): Promise<SiteSettings> {
  const head = bytes.toString("latin1", 0, 4096);
  const type = Object.keys(SIGNATURES).find((type) => SIGNATURES[type]?.test(head));
  if (!type) throw new AppError("invalid", "The logo must be a PNG, JPEG, WebP or SVG image.");

  const version = createHash("sha256").update(bytes).digest("hex").slice(0, 12);
  return transaction(async (tx) => {
    const settings = await storeSettings(tx, actor, { logoUrl: `/api/v1/site/logo?v=${version}` });
    await writeValue(tx, KEY, { type, base64: bytes.toString("base64") } satisfies StoredLogo);
    return settings;
  });
}

export function removeLogo(actor: Actor): Promise<SiteSettings> {
  return transaction(async (tx) => {
    const settings = await storeSettings(tx, actor, { logoUrl: null });
    await tx.setting.deleteMany({ where: { key: KEY } });
    return settings;
  });
}

export async function readLogo(): Promise<Blob> {
  const logo = await readValue<StoredLogo>(db, KEY);
  if (!logo) throw new AppError("not_found", "This site has no logo.");
  return new Blob([Buffer.from(logo.base64, "base64")], { type: logo.type });
}
