import { cache } from "react";
import { orNotFound } from "@/app/or-not-found";
import { requirePageActor } from "@/lib/api/page-actor";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { getRepository } from "@/lib/repositories/read/list-repositories";

/** Read once for a page and its title. */
export const loadRepository = cache(async (id: string): Promise<RepositoryView> => {
  const actor = await requirePageActor("repository.read");
  return orNotFound(getRepository(actor, { id }));
});
