import { z } from "zod";

/**
 * A backup is a gzipped tar file: this manifest, the secret, a file of JSON lines for each database table,
 * and the folders below. In the rows, times are epoch milliseconds, booleans 0 or 1, and bytes base64.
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

/** What the data folder holds beside the database. These files never change once they are in use. */
export const FILE_FOLDERS = ["tables", "uploads"];
