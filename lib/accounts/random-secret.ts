import { createHash, randomBytes } from "node:crypto";

export function randomSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** What the database keeps of a token or link. With 256 random bits there is nothing to guess, so a fast hash does. */
export function fingerprint(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
