import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { config } from "@/lib/config";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { remove } from "@/lib/storage/disk";
import { occupy, sweepScratch } from "@/lib/storage/scratch";

/** A restore has committed its rows, and the next process needs its staging folder to finish it. */
export class UnfinishedRestore extends AppError {}

/** Lends `work` a folder in the data folder. It holds every row and may hold the secret, so it must not stay. */
export async function withStaging<Result>(
  task: "backup" | "restore",
  signal: AbortSignal | undefined,
  work: (staging: string) => Promise<Result>,
): Promise<Result> {
  const staging = join(config().HARVEST_DATA_DIR, `${task}-${randomUUID()}.staging`);
  const vacate = occupy(staging);
  let isStillNeeded = false;
  try {
    await sweepScratch();
    return await work(staging);
  } catch (error) {
    isStillNeeded = error instanceof UnfinishedRestore;
    if (!signal?.aborted || (error as Error).name !== "AbortError") throw error;
    throw new AppError("conflict", message("install.backup.interrupted", { task }));
  } finally {
    vacate();
    if (!isStillNeeded) await remove(staging);
  }
}
