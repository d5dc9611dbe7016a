import { db } from "@/lib/db";
import { type Actor, scope } from "@/lib/model/account/actor";
import { DIRECT } from "@/lib/model/dataset/direct";
import type { HistoryChoices } from "@/lib/model/job/history";

/** What the history can be filtered by, deleted repositories included. */
export async function historyChoices(actor: Actor): Promise<HistoryChoices> {
  const repositories = await db.repository.findMany({
    where: { ...scope(actor, "repository.read"), protocol: { not: DIRECT } },
    select: { id: true, name: true, protocol: true, deletedAt: true },
  });
  const { compare } = new Intl.Collator("en");
  return {
    repositories: repositories
      .map(({ id, name, deletedAt }) => ({ id, name, deleted: deletedAt !== null }))
      .sort((a, b) => compare(a.name, b.name)),
    protocols: [...new Set(repositories.map(({ protocol }) => protocol))].sort(),
  };
}
