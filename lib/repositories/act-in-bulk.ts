import { transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { BulkAction, BulkResult } from "@/lib/model/repository";
import { queueHarvest } from "@/lib/queue/queue-harvest";
import { deleteRepository } from "./delete-repository";
import { changeRepository } from "./update-repository";

const ACTIONS: Record<BulkAction["action"], (actor: Actor, id: string) => Promise<unknown>> = {
  harvest: (actor, id) => queueHarvest(actor, { repositoryId: id, mode: "regular" }),
  "full-harvest": (actor, id) => queueHarvest(actor, { repositoryId: id, mode: "full" }),
  pause: (actor, id) => transaction((tx) => changeRepository(tx, actor, { id, paused: true })),
  resume: (actor, id) => transaction((tx) => changeRepository(tx, actor, { id, paused: false })),
  delete: (actor, id) => deleteRepository(actor, { id }),
};

/** One refusal, such as for a repository that is already running, does not stop the rest. */
export async function actInBulk(actor: Actor, { ids, action }: BulkAction): Promise<BulkResult> {
  if (action.endsWith("harvest") && actor.role !== "admin") {
    throw new AppError("forbidden", "Only an administrator queues harvests.");
  }

  const result: BulkResult = { done: 0, refused: [] };
  for (const id of new Set(ids)) {
    try {
      await ACTIONS[action](actor, id);
      result.done++;
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      result.refused.push({ id, message: error.message });
    }
  }
  return result;
}
