import { db } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { Definitions } from "@/lib/model/repository-files";
import { managedBy } from "../find-repository";
import { settingsOf } from "../stored-settings";

/** In the order of registration, so that a file kept in git changes only where a repository did. */
export async function exportDefinitions(actor: Actor): Promise<Definitions> {
  const rows = await db.repository.findMany({
    where: { ...managedBy(actor), deletedAt: null },
    include: { organisation: true },
    orderBy: { id: "asc" },
  });
  return {
    repositories: rows.map((row) => {
      const { paused, ...settings } = settingsOf(row);
      return { id: row.id, organisation: row.organisation.name, ...settings };
    }),
  };
}
