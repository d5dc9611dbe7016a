import { db } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import type { GetOriginal } from "@/lib/model/dataset/view";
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
    const isPublished = revision.id === dataset.publishedRevisionId;
    throw new AppError(
      "forbidden",
      message(isPublished ? "catalog.originalIsPrivate" : "catalog.originalIsEarlier"),
    );
  }
  const original = revision && (await readOriginal(revision.id));
  if (!original) throw new AppError("not_found", message("catalog.noSuchRevision"));
  return original;
}
