import { mkdir, statfs } from "node:fs/promises";
import { config } from "@/lib/config";
import { db } from "@/lib/db";
import { diskFull, ImportError } from "./import-error";

const MB = 2 ** 20;
/** Left free for the catalog's database, which may share the disk. */
const RESERVE_BYTES = 128 * MB;

export function kilobytes(bytes: number): number {
  return Math.ceil(bytes / 1024);
}

function tooLarge(): ImportError {
  const message = `The file is larger than ${config().HARVEST_TABLE_MAX_MB} MB, the most that this portal imports.`;
  return new ImportError("too-large", message);
}

export function overBudget(): ImportError {
  const message = `The file does not fit in the ${config().HARVEST_TABLE_BUDGET_MB} MB that are set aside for tables.`;
  return new ImportError("budget", message);
}

/** What is left of the disk budget, if a table's present files are replaced. */
export async function budgetLeft(replacedKilobytes = 0): Promise<number> {
  const total = { _sum: { diskKilobytes: true } } as const;
  const sums = await Promise.all([db.dataTable.aggregate(total), db.upload.aggregate(total)]);
  const used = sums.reduce((sum, { _sum }) => sum + (_sum.diskKilobytes ?? 0), -replacedKilobytes);
  return config().HARVEST_TABLE_BUDGET_MB * MB - used * 1024;
}

/** Returns a check that throws if a CSV file of some size may not be kept in this folder. */
export async function sizeLimit(
  folder: string,
  replacedKilobytes?: number,
): Promise<(bytes: number) => void> {
  await mkdir(folder, { recursive: true });
  const [budget, disk] = await Promise.all([budgetLeft(replacedKilobytes), statfs(folder)]);
  return (bytes) => {
    if (bytes > config().HARVEST_TABLE_MAX_MB * MB) throw tooLarge();
    if (bytes > budget) throw overBudget();
    // Importing may need room for a tidied copy and the table, too.
    if (bytes * 3 > disk.bavail * disk.bsize - RESERVE_BYTES) throw diskFull();
  };
}
