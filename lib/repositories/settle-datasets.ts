import { recordAudit } from "@/lib/audit/record-audit";
import { reinstateRepositoryDatasets, withdrawRepositoryDatasets } from "@/lib/catalog/withdraw-repository";
import { transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { RepositoryView, SettleDatasets } from "@/lib/model/repository";
import { takeRepository } from "./find-repository";
import { getRepository } from "./get-repository";

/** Keeps or withdraws a deleted repository's datasets. Either decision can be changed to the other. */
export async function settleDatasets(actor: Actor, { id, fate }: SettleDatasets): Promise<RepositoryView> {
  const { name, deletedAt } = await getRepository(actor, { id });
  const notDeleted = new AppError("conflict", `${name} is not deleted, so its datasets follow its source.`);
  if (!deletedAt) throw notDeleted;

  // The decision is recorded last, so that an interrupted one is still waiting to be made.
  await (fate === "withdrawn" ? withdrawRepositoryDatasets(id) : reinstateRepositoryDatasets(id));

  const wasRestoredMeanwhile = await transaction(async (tx) => {
    if (!(await takeRepository(tx, actor, id)).deletedAt) return true;
    await tx.repository.update({ where: { id }, data: { datasetsFate: fate } });
    await recordAudit(tx, actor, {
      action: fate === "kept" ? "repository.keep-datasets" : "repository.withdraw-datasets",
      subjectId: id,
      summary: `${fate === "kept" ? "Kept" : "Withdrew"} the datasets of the deleted repository ${name}`,
    });
    return false;
  });
  if (wasRestoredMeanwhile) {
    await reinstateRepositoryDatasets(id);
    throw notDeleted;
  }
  return getRepository(actor, { id });
}
