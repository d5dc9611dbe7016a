import { db } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { GetOriginal } from "@/lib/model/dataset-view";
import { AppError } from "@/lib/model/errors";
import { readOriginal, type Original } from "../original";
import { mayReadOriginals, visibleDataset, visibleRevisions } from "./visible-dataset";

export async function getOriginal(actor: Actor, { id, revisionId }: GetOriginal): Promise<Original> {
  const dataset = await visibleDataset(actor, id);
  if (!mayReadOriginals(dataset)) {
    throw new AppError(
      "forbidden",
      "A curator has corrected this dataset, so its original record is not public.",
    );
  }
  const wanted = revisionId ?? dataset.shownRevisionId;
  const isVisible = await db.revision.count({ where: { AND: [visibleRevisions(dataset), { id: wanted }] } });
  const original = isVisible ? await readOriginal(wanted) : undefined;
  if (!original) throw new AppError("not_found", "That revision does not exist.");
  return original;
}
