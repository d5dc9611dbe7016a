import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { config } from "@/lib/config";
import { query, type Query } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { message } from "@/lib/messages/message";
import { derivedKey } from "@/lib/secrets";
import { withWorkFolder } from "./scratch";
import { store, storeAddress, StoreError } from "./store";

// A database and its store carry one id, since either would destroy what belongs to another. The database
// gets the id first, and records the step that is still owed.

const INSTALL_SETTING = "install";
export const ID_FILE = "install-id";

const InstallRecord = z.object({
  id: z.string(),
  /** HARVEST_STORAGE_URL, unless the store is the data folder. */
  bucket: z.string().optional(),
  /** Tells the install's secret from any other, where nodes share no file that holds it. */
  secretDigest: z.string().optional(),
  /** The id has yet to be written to the store. */
  unmarked: z.boolean().optional(),
  /** The staging folder of a restore whose files have yet to be moved into the store. */
  restoring: z.string().optional(),
});
export type InstallRecord = z.infer<typeof InstallRecord>;

export async function readInstallRecord(from: Query = query): Promise<InstallRecord | undefined> {
  const row = await from
    .selectFrom("Setting")
    .select("value")
    .where("key", "=", INSTALL_SETTING)
    .executeTakeFirst();
  return row && parseJsonColumn(InstallRecord, row.value);
}

export async function writeInstallRecord(to: Query, record: InstallRecord): Promise<void> {
  const value = JSON.stringify(record);
  await to
    .insertInto("Setting")
    .values({ key: INSTALL_SETTING, value })
    .onConflict((on) => on.column("key").doUpdateSet({ value }))
    .execute();
}

/** The record of an install that has this process's store and secret. */
export function newInstallRecord(): InstallRecord {
  const { DATABASE_URL, HARVEST_STORAGE_URL: bucket } = config();
  const secretDigest = DATABASE_URL && bucket && derivedKey("install").toString("base64url");
  return { id: randomUUID(), bucket, secretDigest };
}

/** Records that no step is owed, unless the database has got another id meanwhile. */
export async function settleInstallRecord(owing: InstallRecord): Promise<void> {
  const { unmarked, restoring, ...settled } = owing;
  await query
    .updateTable("Setting")
    .set({ value: JSON.stringify(settled) })
    .where("key", "=", INSTALL_SETTING)
    .where("value", "like", `%"${owing.id}"%`)
    .execute();
}

export async function storeId(): Promise<string | undefined> {
  const file = await (await store()).open(ID_FILE);
  return file && (await text(file.pieces)).trim();
}

export function markStore(id: string): Promise<void> {
  return withWorkFolder(async (folder) => {
    const draft = join(folder, ID_FILE);
    await writeFile(draft, id, { mode: 0o600 });
    await (await store()).moveIn(ID_FILE, draft);
  });
}

interface Binding {
  address: string;
  id: string;
  isLost?: boolean;
}

// The portal's build has its own copy of this module.
const shared = globalThis as { harvestInstall?: Binding };

/** From now on this process may change the store only while it carries this id. */
export function bindToStore(id: string): void {
  shared.harvestInstall = { address: storeAddress(), id };
}

function binding(): Binding | undefined {
  return shared.harvestInstall?.address === storeAddress() ? shared.harvestInstall : undefined;
}

/** Whether a restore has claimed the store that this process started with, or the store's folder is gone. */
export async function hasLostStore(): Promise<boolean> {
  const bound = binding();
  return bound !== undefined && (bound.isLost || bound.id !== (await storeId()));
}

/** Comes before every change to the store. */
export async function requireOwnStore(): Promise<void> {
  const bound = binding();
  // The database may have moved on to another store, and left this one as it was.
  if (bound && bound.id !== (await readInstallRecord())?.id) bound.isLost = true;
  if (await hasLostStore()) throw new StoreError(message("storage.displaced"));
}
