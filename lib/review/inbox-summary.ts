import { inSql, IS_HELD, IS_LIVE, IS_PENDING } from "@/lib/catalog/dataset-status";
import { db, query } from "@/lib/db";
import { lower } from "@/lib/db/expressions";
import { type Actor, scope } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import type { InboxSummary } from "@/lib/model/dataset/review";

const NONE = { new: 0, changed: 0, held: 0 };

export async function inboxSummary(actor: Actor): Promise<InboxSummary> {
  const organisations = scope(actor, "dataset.decide").organisationId?.in;
  const byRepository = new Map<string, typeof NONE>();
  const totals = { ...NONE };

  // Left to itself the planner groups by walking every dataset, so the few that wait are picked out first.
  type Tab = keyof typeof NONE;
  const datasets = query.selectFrom("Dataset").select("repositoryId as id");
  const pending = datasets
    .select((eb) =>
      eb.case().when("publishedRevisionId", "is", null).then<Tab>("new").else<Tab>("changed").end().as("tab"),
    )
    .where(inSql(IS_PENDING));
  const held = datasets.select((eb) => eb.val<Tab>("held").as("tab")).where(inSql(IS_HELD));
  const rows = await query
    .selectFrom(pending.unionAll(held).as("waiting"))
    .select(({ fn }) => ["id", "tab", fn.countAll<number>().as("count")])
    .groupBy(["id", "tab"])
    .execute();
  const names = await query
    .selectFrom("Repository")
    .select(["id", "name"])
    .where(
      "id",
      "in",
      rows.map(({ id }) => id),
    )
    .$if(organisations !== undefined, (all) => all.where("organisationId", "in", organisations ?? []))
    .orderBy(({ ref }) => lower(ref("name")))
    .execute();
  for (const { id } of names) byRepository.set(id, { ...NONE });
  for (const { id, tab, count } of rows) {
    const counts = byRepository.get(id);
    if (!counts) continue;
    counts[tab] = count;
    totals[tab] += count;
  }
  const repositories = await db.repository.count({
    where: {
      OR: [
        { state: "pending", deletedAt: null },
        {
          deletedAt: { not: null },
          datasetsFate: null,
          datasets: { some: IS_LIVE },
        },
      ],
    },
  });
  return {
    repositories: can(actor, "repository.accept") ? repositories : 0,
    ...totals,
    byRepository: names.map(({ id, name }) => ({ id, name, ...NONE, ...byRepository.get(id) })),
  };
}
