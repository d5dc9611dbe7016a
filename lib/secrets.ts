import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { config } from "./config";
import { AppError } from "./model/errors";

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export function secretFile(): string {
  return join(config().HARVEST_DATA_DIR, "secret");
}

/** The install's one secret: the setting, or else a file generated on first use. */
export function installSecret(): string {
  const { HARVEST_SECRET, HARVEST_DATA_DIR } = config();
  if (HARVEST_SECRET) return HARVEST_SECRET;

  const file = secretFile();
  if (!existsSync(file)) {
    mkdirSync(HARVEST_DATA_DIR, { recursive: true, mode: 0o700 });
    const draft = `${file}.${randomBytes(6).toString("hex")}`;
    writeFileSync(draft, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
    try {
      // Linking is atomic and never replaces, so processes that start together agree on one secret.
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, "utf8").trim();
}

/** A key of its own for each purpose, such as "sessions". */
export function derivedKey(purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", installSecret(), "", purpose, 32));
}

export function encrypt(text: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", derivedKey("storage"), nonce);
  const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64");
}

export function decrypt(sealed: string): string {
  const bytes = Buffer.from(sealed, "base64");
  const decipher = createDecipheriv("aes-256-gcm", derivedKey("storage"), bytes.subarray(0, NONCE_BYTES));
  decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
  const body = decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES));
  try {
    return Buffer.concat([body, decipher.final()]).toString("utf8");
  } catch {
    throw new AppError(
      "conflict",
      "The install's secret has changed, so saved credentials must be entered again.",
    );
  }
}
