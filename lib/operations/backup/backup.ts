import { createWriteStream } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { db, dialect, queryOn } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { appliedMigrations } from "@/lib/db/migrate";
import { dumpTable } from "@/lib/db/table-rows";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { installSecret } from "@/lib/secrets";
import { collectIfPossible, withoutDeletions } from "@/lib/storage/collect-files";
import { piecesOf } from "@/lib/storage/disk";
import { requireOwnStore } from "@/lib/storage/install-id";
import { IS_KEPT } from "@/lib/storage/inventory";
import { store } from "@/lib/storage/store";
import {
  DATABASE_FOLDER,
  FORMAT,
  MANIFEST_FILE,
  SECRET_FILE,
  tarOf,
  type Manifest,
  type Member,
} from "./archive";
import { withStaging } from "./staging";

/** These describe the processes that run now and the store that they use, which a restored install does not have. */
const PASSING_TABLES = ["Worker", "HostSlot", "StoredFile", "FileHold"];
/** Small files are fetched several at a time, since waiting for a bucket would be most of their time. */
const SMALL_KILOBYTES = 2048;
const SMALL_AT_ONCE = 16;

export interface Backup extends Manifest {
  /** The keys of the files that the store had already lost. */
  missing: string[];
}

interface Kept {
  key: string;
  kilobytes: number;
}

/** Writes one archive of a running install as it was at one moment. It holds the secret, so only its owner may read it. */
export async function backup(file: string, signal?: AbortSignal): Promise<Backup> {
  const partial = `${file}.partial`;
  const missing: string[] = [];

  async function write(staging: string): Promise<Manifest> {
    const { manifest, kept } = await dumpRows(staging, signal);
    async function* members(): AsyncGenerator<Member> {
      yield fromMemory(MANIFEST_FILE, Buffer.from(JSON.stringify(manifest)));
      yield fromMemory(SECRET_FILE, Buffer.from(installSecret()));
      for (const table of Object.keys(manifest.rows)) {
        const [path, dump] = [`${DATABASE_FOLDER}/${table}.jsonl`, dumpOf(staging, table)];
        yield { path, bytes: (await stat(dump)).size, pieces: piecesOf(dump) };
      }
      yield* storedMembers(kept, missing);
    }

    try {
      const gzip = createGzip({ level: 1, chunkSize: 2 ** 20 });
      await pipeline(tarOf(members()), gzip, createWriteStream(partial, { mode: 0o600, flush: true }), {
        signal,
      });
      // After a restore meanwhile, the rows would be of one install and the files of another.
      await requireOwnStore();
      await rename(partial, file);
      return manifest;
    } finally {
      await rm(partial, { force: true });
    }
  }

  const manifest = await withStaging("backup", signal, (staging) => withoutDeletions(() => write(staging)));
  // What was dropped or erased meanwhile has waited for this.
  await collectIfPossible();
  return { ...manifest, missing };
}

const dumpOf = (staging: string, table: string): string => join(staging, `${table}.jsonl`);
const fromMemory = (path: string, content: Buffer): Member => ({
  path,
  bytes: content.length,
  pieces: [content],
});

function dumpRows(staging: string, signal?: AbortSignal): Promise<{ manifest: Manifest; kept: Kept[] }> {
  return dialect().snapshot(async (sql) => {
    const manifest: Manifest = {
      format: FORMAT,
      createdAt: new Date().toISOString(),
      migrations: await appliedMigrations(sql),
      rows: {},
    };
    for (const table of await sql.tables()) {
      if (PASSING_TABLES.includes(table.name)) continue;
      manifest.rows[table.name] = await dumpTable(sql, table, dumpOf(staging, table.name), signal);
    }
    const files = queryOn(sql).selectFrom("StoredFile").select(["key", "kilobytes"]).orderBy("key");
    return {
      manifest,
      kept: await files.where("writingUntil", "is", null).where("deleteAt", "is", null).execute(),
    };
  });
}

async function* storedMembers(kept: Kept[], missing: string[]): AsyncGenerator<Member> {
  async function open({ key }: Kept): Promise<Member[]> {
    const file = await (await store()).open(key);
    if (file) return [{ path: key, ...file }];
    if ((await db.storedFile.count({ where: { key, ...IS_KEPT } })) === 0)
      throw new AppError("conflict", message("install.backup.fileDeleted", { key }));
    missing.push(key);
    return [];
  }
  async function load(file: Kept): Promise<Member[]> {
    const [member] = await open(file);
    return member ? [fromMemory(member.path, await buffer(Readable.from(member.pieces)))] : [];
  }

  const isSmall = ({ kilobytes }: Kept): boolean => kilobytes <= SMALL_KILOBYTES;
  for (const batch of chunks(kept.filter(isSmall), SMALL_AT_ONCE))
    yield* (await Promise.all(batch.map(load))).flat();
  for (const file of kept) if (!isSmall(file)) yield* await open(file);
}
