import { recordAudit } from "@/lib/audit/record-audit";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { RepositoryView, SettleDatasets } from "@/lib/model/repository/repository";
import { takeRepository } from "../find-repository";
import { getRepository } from "../read/list-repositories";
import { changeWithDatasets } from "./with-datasets";

/** Keeps or withdraws a deleted repository's datasets. Either decision can be changed to the other. */
export async function settleDatasets(
  actor: Actor,
  { id, fate }: SettleDatasets,
  ifMatch?: IfMatch,
): Promise<RepositoryView> {
  await changeWithDatasets({
    async take(tx) {
      const row = await takeRepository(tx, actor, "repository.settle", id, ifMatch);
      if (row.deletedAt) return row;
      throw new AppError("conflict", message("repositories.followsSource", { name: row.name }));
    },
    withdraws: fate === "withdrawn",
    async record(tx, { name, datasetsFate }) {
      if (datasetsFate === fate) return;
      await tx.repository.update({ where: { id }, data: { datasetsFate: fate } });
      await recordAudit(tx, actor, {
        action: fate === "kept" ? "repository.keep-datasets" : "repository.withdraw-datasets",
        subjectId: id,
        summary: message("repositories.audit.settled", { fate, name }),
      });
    },
  });
  return getRepository(actor, { id });
}
