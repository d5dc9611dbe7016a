import { validate as isUuid } from "uuid";
import { ownerOf, rowsKey, uploadKey } from "@/lib/datastore/layout";
import type { Stock } from "./stock";
import { listFiles } from "./take-inventory";

/** How the store's tables and uploads compare with those that a database names. */
export interface Comparison {
  /** How many are there as the database names them. */
  found: number;
  missing: number;
  /** Those that it does not name, which its sweep would delete: "tables/ID" or "uploads/ID". */
  unknown: string[];
}

export async function compareFiles({ tables, uploads }: Stock): Promise<Comparison> {
  const stored = new Set((await listFiles()).map(({ key }) => key));
  const served = [...tables].flatMap(([id, version]) => (version ? rowsKey(id, version) : []));
  const named = [...served, ...uploads.map(uploadKey)];
  const missing = named.filter((key) => !stored.has(key));

  const known = new Set([...tables.keys(), ...uploads]);
  const lacking = new Set(missing.map(ownerOf));
  const strangers = [...stored].filter((key) => {
    const id = ownerOf(key);
    // Another version in the place of the served one was imported by another database.
    return known.has(id) ? lacking.has(id) && key.endsWith(".parquet") : isUuid(id);
  });
  const unknown = new Set(strangers.map((key) => key.split("/", 2).join("/")));
  return { found: named.length - missing.length, missing: missing.length, unknown: [...unknown] };
}
