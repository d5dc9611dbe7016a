import { db, sql } from "@/lib/db";
import type { InboxSummary, Waiting } from "@/lib/model/review";
import { WAITING } from "./dataset-filter";

const NONE = { new: 0, changed: 0, held: 0 };

export async function inboxSummary(): Promise<InboxSummary> {
  const byRepository = new Map<string, Record<Waiting, number>>();
  const totals = { ...NONE };

  // Left to itself the planner groups by walking every dataset, so the few that wait are picked out first.
  const rows = await sql.all<{ id: string; tab: Waiting; count: number }>(
    `SELECT "id", "tab", count(*) AS "count" FROM (
       SELECT d."repositoryId" AS "id", CASE WHEN d."publishedRevisionId" IS NULL THEN 'new' ELSE 'changed' END AS "tab"
       FROM "Dataset" d WHERE d."pendingAt" IS NOT NULL AND d."withdrawnAt" IS NULL AND d."takenDownAt" IS NULL
       UNION ALL
       SELECT d."repositoryId", 'held' FROM "Dataset" d WHERE ${WAITING.held}
     ) waiting GROUP BY "id", "tab"`,
  );
  for (const { id, tab, count } of rows) {
    byRepository.set(id, { ...NONE, ...byRepository.get(id), [tab]: count });
    totals[tab] += count;
  }

  const names = await sql.all<{ id: string; name: string }>(
    `SELECT "id", "name" FROM "Repository" WHERE "id" IN (?) ORDER BY lower("name")`,
    [[...byRepository.keys()]],
  );
  const repositories = await db.repository.count({
    where: {
      OR: [
        { state: "pending", deletedAt: null },
        {
          deletedAt: { not: null },
          datasetsFate: null,
          datasets: { some: { withdrawnAt: null, takenDownAt: null } },
        },
      ],
    },
  });
  return {
    repositories,
    ...totals,
    byRepository: names.map(({ id, name }) => ({ id, name, ...NONE, ...byRepository.get(id) })),
  };
}
