import { message } from "@/lib/messages/message";
import { type Actor, authoriseSomewhere } from "@/lib/model/account/actor";
import { canSomewhere } from "@/lib/model/account/permissions";
import { AppError } from "@/lib/model/errors";
import { type IfMatch, StaleWrite } from "@/lib/model/etag";
import type { BulkAction, BulkResult } from "@/lib/model/repository/repository";
import { deleteRepository } from "./delete-repository";
import { queueRepository } from "./queue-repository";
import { editRepository } from "./update-repository";

type Act = (actor: Actor, id: string, ifMatch: IfMatch) => Promise<unknown>;

const ACTIONS: Record<BulkAction["action"], Act> = {
  harvest: (actor, id, ifMatch) => queueRepository(actor, { repositoryId: id, mode: "regular" }, ifMatch),
  "full-harvest": (actor, id, ifMatch) => queueRepository(actor, { repositoryId: id, mode: "full" }, ifMatch),
  pause: (actor, id, ifMatch) => editRepository(actor, { id, paused: true }, ifMatch),
  resume: (actor, id, ifMatch) => editRepository(actor, { id, paused: false }, ifMatch),
  delete: (actor, id, ifMatch) => deleteRepository(actor, { id }, ifMatch),
};

/**
 * One refusal, such as for a repository that is running or has changed, does not stop the rest. If every one
 * has changed, the request as a whole is stale.
 */
export async function actInBulk(
  actor: Actor,
  { ids, action, etags }: BulkAction,
  ifMatch?: IfMatch,
): Promise<BulkResult> {
  authoriseSomewhere(actor, "repository.edit");
  if (action.endsWith("harvest") && !canSomewhere(actor, "job.queue")) {
    throw new AppError("forbidden", message("repositories.refused.queue"));
  }

  const named = new Set(ids);
  const refusals: { id: string; error: AppError }[] = [];
  for (const id of named) {
    try {
      await ACTIONS[action](actor, id, etags ?? ifMatch);
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      refusals.push({ id, error });
    }
  }

  const stale = refusals.filter(({ error }) => error instanceof StaleWrite);
  if (stale[0] && stale.length === named.size) throw stale[0].error;
  return {
    done: named.size - refusals.length,
    refused: refusals.map(({ id, error }) => ({ id, message: error.message })),
  };
}
