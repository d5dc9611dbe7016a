import { hash } from "node:crypto";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { configure } from "@/lib/config";
import { closeDatabase } from "@/lib/db";
import { listFiles } from "@/lib/operations/install/take-inventory";
import { FolderStore } from "@/lib/storage/folder-store";
import { store } from "@/lib/storage/store";
import { createPostgresDatabase } from "./postgres-database";

/** The settings that name an install. An empty DATABASE_URL is SQLite. */
export type Install = {
  HARVEST_DATA_DIR: string;
  DATABASE_URL: string;
  HARVEST_STORAGE_URL?: string;
  HARVEST_SECRET?: string;
};

const ROOT = process.env.HARVEST_DATA_DIR!;

export const newFolder = () => mkdtempSync(join(ROOT, "folder-"));

/** An empty folder and an empty database, which is on PostgreSQL if there is a `server`. */
export async function newInstall(server = process.env.TEST_DATABASE_URL): Promise<Install> {
  const postgres = server ? await createPostgresDatabase(server) : undefined;
  onTestFinished(async () => {
    await closeDatabase();
    await postgres?.drop();
  });
  return { HARVEST_DATA_DIR: newFolder(), DATABASE_URL: postgres?.url ?? "" };
}

/** Goes on as a process that has just been started with these settings. */
export async function useDatabaseOf(install: Install) {
  await closeDatabase();
  for (const name of ["harvestInstall", "harvestQueryEngine"]) Reflect.deleteProperty(globalThis, name);
  configure({ HARVEST_STORAGE_URL: undefined, HARVEST_SECRET: undefined, ...install });
}

/** The hash of each table file and upload by key, in a folder or else in this process's store. */
export async function storedFiles(folder?: string) {
  const from = folder ? new FolderStore(folder) : await store();
  const hashes: Record<string, string> = {};
  for (const { key } of await listFiles(from))
    hashes[key] = hash("sha256", await buffer(Readable.from((await from.open(key))!.pieces)));
  return hashes;
}

/** The keys of the files that the store holds for a table or an upload. */
export async function keysOf(id: string) {
  return (await listFiles()).flatMap(({ key }) => (key.includes(id) ? key : []));
}
