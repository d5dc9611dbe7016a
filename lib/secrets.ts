import { createCipheriv, createDecipheriv, createHash, hkdfSync, randomBytes } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { config } from "./config";
import { message } from "./messages/message";
import { AppError } from "./model/errors";

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export function secretFile(): string {
  return join(config().HARVEST_DATA_DIR, "secret");
}

/** The install's one secret: the setting, or else a file generated on first use. */
export function installSecret(): string {
  const { HARVEST_SECRET } = config();
  if (HARVEST_SECRET) return HARVEST_SECRET;

  const file = secretFile();
  if (!existsSync(file)) writeOnce(file, randomBytes(32).toString("base64url"));
  return readFileSync(file, "utf8").trim();
}

/** Creates a private file, whole, unless it exists. Processes that start together thus agree on one. */
export function writeOnce(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomBytes(6).toString("hex")}`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  try {
    // Linking is atomic and never replaces.
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
  const folder = openSync(dirname(file), "r");
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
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
    throw new AppError("conflict", message("install.secretChanged"));
  }
}

export function randomSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** What the database keeps of a token or link. With 256 random bits there is nothing to guess, so a fast hash does. */
export function fingerprint(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
