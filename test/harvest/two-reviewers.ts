import fc from "fast-check";
import Papa from "papaparse";
import { expect } from "vitest";
import { db } from "@/lib/db";
import { sayStored } from "@/lib/messages/stored";
import { api, type Caller } from "../support/api";

/** What a reviewer does next. Unless they reload first, they go by the page that they last loaded. */
export const move = fc.record({
  reloads: fc.boolean(),
  action: fc.constantFrom(
    ...["approve", "approve", "reject", "confirm-withdrawal", "confirm-withdrawal", "dismiss-withdrawal"],
    ...["undo a decision", "undo a run", "nothing"],
  ),
  scope: fc.constantFrom("one", "ticked", "all"),
  pick: fc.nat(3),
});
export type Move = typeof move extends fc.Arbitrary<infer Value> ? Value : never;

export function reviewer(who: Caller, repositoryId: string) {
  let page: { items: Record<string, never>[]; asOf: string } | undefined;
  const decisions: string[] = [];

  async function request({ action, scope, pick }: Move) {
    if (action === "undo a decision")
      return api(who, `POST /decisions/${decisions.at(-1 - (pick % 2))}/undo`);
    if (action === "undo a run") {
      const { items } = (await api(who, `GET /jobs?repositoryId=${repositoryId}`)).body;
      return api(who, `POST /jobs/${items.filter(({ undoneAt }) => !undoneAt)[pick === 3 ? 1 : 0]?.id}/undo`);
    }
    const { items, asOf } = page!;
    const rows = items.filter((row) =>
      action.endsWith("withdrawal") ? row.held : row.pending || row.rejection,
    );
    const [first] = rows.slice(pick);
    const line = `POST /datasets/${action}`;
    if (scope === "one" && first) return api(who, line, { ids: [first.id] }, { "if-match": first.etag });
    const ticked = rows.slice(pick, pick + 4).map(({ id }) => id);
    return api(who, line, scope === "ticked" ? { ids: ticked, asOf } : { repositoryId, asOf });
  }

  return async (next: Move) => {
    if (next.reloads || !page)
      page = (await api(who, `GET /review/datasets?repositoryId=${repositoryId}`)).body;
    if (next.action === "nothing") return;
    const { status, body, text } = await request(next);
    expect([200, 404, 409, 412], text).toContain(status);
    if (!body.changed || body.undone) return;
    decisions.push(body.id);
    if (body.action !== "approve") return;

    const named = await db.auditedDataset.findMany({
      where: { event: { decisionId: body.id, action: "dataset.approve" } },
    });
    const shown = page!.items.map(({ title }) => title);
    for (const { title } of named) expect(shown, "only what was shown is approved").toContain(title);
  };
}

async function standings(repositoryId: string) {
  const datasets = await db.dataset.findMany({ where: { repositoryId }, include: { latest: true } });
  return new Map(
    datasets.map(({ key, latest, publishedRevisionId, heldAt, withdrawnAt }) => [
      key,
      {
        revision: latest.id,
        verdict: latest.verdict,
        by: latest.decidedBy,
        publishedRevisionId,
        held: heldAt !== null,
        withdrawn: withdrawnAt !== null,
      },
    ]),
  );
}

const OUTCOMES = {
  "dataset.approve": (by: string) => ({ verdict: "approved", by }),
  "dataset.reject": (by: string) => ({ verdict: "rejected", by }),
  "dataset.confirm-withdrawal": () => ({ held: false, withdrawn: true }),
  "dataset.dismiss-withdrawal": () => ({ held: false, withdrawn: false }),
};

/** The entries that `act` leaves must name exactly the datasets that it changed, and say what became of them. */
export async function expectAuditedTruly(repositoryId: string, act: () => Promise<unknown>) {
  const before = await standings(repositoryId);
  const newest = (await db.auditEvent.aggregate({ _max: { id: true } }))._max.id ?? 0;
  await act();
  const after = await standings(repositoryId);
  const entries = await db.auditEvent.findMany({
    where: { id: { gt: newest } },
    include: { datasets: true },
  });

  for (const { summary, datasets } of entries)
    expect(sayStored(summary)).toContain(` ${datasets.length} dataset`);
  for (const [key, now] of after) {
    const naming = entries.filter(({ datasets }) => datasets.some(({ datasetKey }) => datasetKey === key));
    if (naming.length === 0) expect(now, "a change is in the log").toEqual(before.get(key));
    // Of two entries, the second may have taken back the first.
    if (naming.length !== 1) continue;
    const [{ action, actorName }] = naming;
    expect(now, `${action} changed what it names`).not.toEqual(before.get(key));
    expect(now).toMatchObject(OUTCOMES[action]?.(actorName) ?? {});
  }
}

/** History's figures, its export and each run's records all add up to the catalog. */
export async function expectTrueHistory(admin: Caller, repositoryId: string) {
  const { totals } = (await api(admin, `GET /history?repositoryId=${repositoryId}`)).body;
  const inCatalog = await db.dataset.count({ where: { repositoryId, withdrawnAt: null } });
  expect(totals.added - totals.withdrawn, "added less withdrawn").toBe(inCatalog);

  const { text } = await api(admin, `GET /history/export?repositoryId=${repositoryId}`);
  const rows = Papa.parse(text.trim(), { header: true, dynamicTyping: true }).data;
  for (const outcome of ["added", "updated", "withdrawn"])
    expect(rows.reduce((sum, row) => sum + row[outcome], 0)).toBe(totals[outcome]);

  for (const job of await db.job.findMany({ where: { repositoryId }, include: { records: true } })) {
    for (const outcome of ["added", "updated", "withdrawn", "held"])
      expect(job.records.filter((record) => record.outcome === outcome)).toHaveLength(job[outcome]);
  }
}
