import type { Actor } from "@/lib/model/actor";
import type { RepositoryView } from "@/lib/model/repository";
import { noSuchRepository } from "./find-repository";
import { readOverviews } from "./read-overviews";
import { repositoryViews } from "./repository-views";

/** Deleted ones too: their history and datasets remain. */
export async function getRepository(actor: Actor, { id }: { id: string }): Promise<RepositoryView> {
  const [view] = await repositoryViews(await readOverviews(actor, id));
  if (!view) throw noSuchRepository();
  return view;
}
