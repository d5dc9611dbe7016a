import { cache } from "react";
import { orNotFound } from "@/app/or-not-found";
import { requirePageActor } from "@/lib/api/page-actor";
import type { RepositoryView } from "@/lib/model/repository";
import { getRepository } from "@/lib/repositories/get-repository";

/** Read once for a page and its title. */
export const loadRepository = cache(
  async (id: string): Promise<{ repository: RepositoryView; isAdmin: boolean }> => {
    const actor = await requirePageActor("publisher");
    return { repository: await orNotFound(getRepository(actor, { id })), isAdmin: actor.role === "admin" };
  },
);
