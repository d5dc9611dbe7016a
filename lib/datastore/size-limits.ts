import { statfs } from "node:fs/promises";
import { config } from "@/lib/config";
import { db } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { diskFull, ImportError } from "./import-error";

const MB = 2 ** 20;
/** Left free for the catalog's database, which may share the disk. */
const RESERVE_BYTES = 128 * MB;

function tooLarge(): ImportError {
  return new ImportError(
    "too-large",
    message("datastore.problem.tooLarge", { megabytes: config().HARVEST_TABLE_MAX_MB }),
  );
}

export function overBudget(): ImportError {
  return new ImportError(
    "budget",
    message("datastore.problem.overBudget", { megabytes: config().HARVEST_TABLE_BUDGET_MB }),
  );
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
  const [budget, disk] = await Promise.all([budgetLeft(replacedKilobytes), statfs(folder)]);
  return (bytes) => {
    if (bytes > config().HARVEST_TABLE_MAX_MB * MB) throw tooLarge();
    if (bytes > budget) throw overBudget();
    // Importing may need room for a tidied copy and the table, too.
    if (bytes * 3 > disk.bavail * disk.bsize - RESERVE_BYTES) throw diskFull();
  };
}
