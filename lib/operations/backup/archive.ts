import { Header, Pax } from "tar";
import { z } from "zod";

/**
 * A backup is a gzipped tar file: this manifest, the secret, a file of JSON lines for each database table,
 * and each stored file under its key. In the rows, times are epoch milliseconds, booleans 0 or 1, and bytes base64.
 */
export const Manifest = z.object({
  format: z.number(),
  createdAt: z.string(),
  migrations: z.array(z.string()),
  /** How many rows each table has. */
  rows: z.record(z.string().regex(/^\w+$/), z.number()),
});
export type Manifest = z.infer<typeof Manifest>;

export const FORMAT = 1;
export const MANIFEST_FILE = "manifest.json";
export const SECRET_FILE = "secret";
export const DATABASE_FOLDER = "database";

const BLOCK_BYTES = 512;

export interface Member {
  path: string;
  bytes: number;
  pieces: AsyncIterable<Buffer> | Iterable<Buffer>;
}

/** A tar file, made as it is read, so that files from a bucket need no room on this machine. */
export async function* tarOf(members: AsyncIterable<Member>): AsyncGenerator<Buffer> {
  for await (const { path, bytes, pieces } of members) {
    const header = new Header({
      type: "File",
      path,
      size: bytes,
      mode: path === SECRET_FILE ? 0o600 : 0o644,
      mtime: new Date(),
    });
    const block = Buffer.alloc(BLOCK_BYTES);
    const isTooLong = header.encode(block);
    if (isTooLong) yield new Pax({ path, size: bytes }).encode();
    yield block;
    yield* pieces;
    yield Buffer.alloc((BLOCK_BYTES - (bytes % BLOCK_BYTES)) % BLOCK_BYTES);
  }
  yield Buffer.alloc(2 * BLOCK_BYTES);
}
