import { db, type Models } from "@/lib/db";
import { editable } from "@/lib/editable";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import type { Definitions } from "@/lib/model/repository/files";
import type { OwnedRepository } from "../editable-repository";
import { managedBy } from "../find-repository";
import { settingsOf } from "../stored-settings";

export const editableDefinitions = editable<Definitions>(() => message("repositories.definitions.subject"), {
  repositories: message("repositories.definitions.field"),
});

export async function exportDefinitions(actor: Actor): Promise<Definitions> {
  return definitionsOf(await readRegistered(db, actor));
}

/** In the order of registration, so that a file kept in git changes only where a repository did. */
export function readRegistered(models: Models, actor: Actor): Promise<OwnedRepository[]> {
  return models.repository.findMany({
    where: managedBy(actor, "repository.read"),
    include: { organisation: true },
    orderBy: { id: "asc" },
  });
}

export function definitionsOf(registered: OwnedRepository[]): Definitions {
  const live = registered.filter(({ deletedAt }) => !deletedAt);
  return {
    repositories: live.map((row) => {
      const { paused, ...settings } = settingsOf(row);
      return { id: row.id, organisation: row.organisation.name, ...settings };
    }),
  };
}
