import { beginAudit, nameDatasets } from "@/lib/audit/record-audit";
import { changeDatasets, lockDatasets } from "@/lib/catalog/dataset-state";
import { readReviewed, requireDatasetsUnchanged } from "@/lib/catalog/editable-dataset";
import { rememberTakedown } from "@/lib/catalog/takedowns";
import { eraseTables } from "@/lib/datastore/erase-tables";
import { query, transaction } from "@/lib/db";
import { scrubSoon } from "@/lib/db/scrub";
import { message } from "@/lib/messages/message";
import { type Actor, authorise } from "@/lib/model/account/actor";
import type { CuratedDataset, TakeDown } from "@/lib/model/dataset/review";
import type { IfMatch } from "@/lib/model/etag";
import { describeCopies, withCopies } from "./copies";
import { ERASED, eraseTexts } from "./erase";
import { getStaffDataset } from "./staff-datasets";

/** Nothing clears `takenDownAt`. The row stays, so that a harvest knows the record and passes over it. */
export async function takeDown(
  actor: Actor,
  { id, reason, erase, copies }: TakeDown,
  ifMatch?: IfMatch,
): Promise<CuratedDataset> {
  const { key, copyKeys } = await withCopies(actor, "dataset.take-down", id, copies);
  if (erase) authorise(actor, "dataset.erase");
  const keys = [key, ...copyKeys, ...(await leftByRelinking([key, ...copyKeys]))];

  await transaction(async (tx) => {
    await lockDatasets(tx, keys);
    await requireDatasetsUnchanged(tx, [key], ifMatch);
    const datasets = await readReviewed(tx.query, keys);
    const standing = datasets.filter(({ takenDownAt }) => takenDownAt === null);
    const changed = erase
      ? datasets.filter((dataset) => standing.includes(dataset) || dataset.title !== ERASED)
      : standing;

    if (changed.length > 0) {
      const deed = !erase ? "takenDown" : standing.length > 0 ? "takenDownAndErased" : "erased";
      const summary = message(`review.takedown.${deed}`, { count: changed.length, reason });
      const eventId = await beginAudit(tx, actor, { action: "dataset.takedown", subjectId: id, summary });
      await nameDatasets(
        tx,
        eventId,
        changed.map((dataset) => dataset.key),
      );
    }
    for (const dataset of standing) await rememberTakedown(tx, dataset);
    const set = { takenDownAt: new Date(), pendingAt: null, heldAt: null };
    await changeDatasets(
      tx,
      standing.map((before) => ({ before, set })),
    );
    if (erase) for (const dataset of await lockDatasets(tx, keys)) await eraseTexts(tx, dataset);
  });

  if (erase) {
    for (const erased of keys) await eraseTables(erased);
    await scrubSoon();
  }
  return { ...(await getStaffDataset(actor, { id })), copies: await describeCopies(copyKeys) };
}

/** Re-linking copies a revision from a dataset that it then withdraws, which would return with the old identifier. */
async function leftByRelinking(keys: number[]): Promise<number[]> {
  const rows = await query
    .selectFrom("Dataset")
    .innerJoin("Revision", "Revision.id", "Dataset.latestRevisionId")
    .select("key")
    .where("repositoryId", "in", query.selectFrom("Dataset").select("repositoryId").where("key", "in", keys))
    .where("withdrawnBy", "=", "relink")
    .where(
      "originalHash",
      "in",
      query.selectFrom("Revision").select("originalHash").where("datasetKey", "in", keys),
    )
    .execute();
  return rows.map((row) => row.key).filter((key) => !keys.includes(key));
}
