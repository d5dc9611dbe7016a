import { db } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { GetOriginal } from "@/lib/model/dataset-view";
import { AppError } from "@/lib/model/errors";
import { readOriginal, type Original } from "../original";
import { mayReadOriginal, visibleDataset, visibleRevisions } from "./visible-dataset";

export async function getOriginal(actor: Actor, { id, revisionId }: GetOriginal): Promise<Original> {
  const dataset = await visibleDataset(actor, id);
  const revision = await db.revision.findFirst({
    where: { AND: [visibleRevisions(dataset), { id: revisionId ?? dataset.shownRevisionId }] },
    select: { id: true },
  });
  if (revision && !(await mayReadOriginal(dataset, revision.id))) {
    throw new AppError("forbidden", "This dataset is curated here, so its original record is not public.");
  }
  const original = revision && (await readOriginal(revision.id));
  if (!original) throw new AppError("not_found", "That revision does not exist.");
  return original;
}
