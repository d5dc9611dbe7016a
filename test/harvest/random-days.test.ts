import { ServerResponse } from "node:http";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readDocuments } from "@/lib/catalog/read-document";
import { readTexts } from "@/lib/catalog/revision-content";
import { db, query } from "@/lib/db";
import { queueRebuild, REBUILD } from "@/lib/harvest/upgrade/rebuild";
import { jobKey } from "@/lib/jobs/job-task";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { COMMAND_LINE as ADMIN } from "@/lib/model/account/actor";
import { decide } from "@/lib/review/decide";
import ckan from "../sources/ckan";
import csw from "../sources/csw";
import dcat from "../sources/dcat";
import oai from "../sources/oai-pmh";
import { mockRecord, type MockProtocol } from "../sources/source";
import { tamperable } from "../sources/tamperable";
import { createCaller } from "../support/api";
import { useDatabase } from "../support/database";
import { scenario } from "../support/scenario";
import { claimTask, runClaimed, runDueTasks } from "../support/tasks";
import { expectAuditedTruly, expectTrueHistory, move, reviewer } from "./two-reviewers";

useDatabase();

const IDS = 24;
const index = fc.nat(IDS - 1);
const edit = fc.oneof(
  fc.record({ put: index, backdated: fc.boolean() }),
  fc.record({ touch: index }),
  fc.record({ remove: index, count: fc.constantFrom(1, 1, 2, 12, IDS) }),
);
const FAULTS = [
  "none",
  "none",
  "error",
  "web page",
  "cut short",
  "repeat",
  "crash",
  "crash",
  "edit",
] as const;
const day = fc.record({
  edits: fc.array(edit, { maxLength: 4 }),
  mode: fc.constantFrom("regular", "full"),
  dryRun: fc.constantFrom(false, false, false, true),
  fault: fc.constantFrom(...FAULTS),
  atRequest: fc.integer({ min: 1, max: 5 }),
  midRun: index,
  upgrade: fc.constantFrom("none", "none", "before", "during"),
  meanwhile: move,
  afterwards: fc.array(fc.tuple(move, move), { maxLength: 3 }),
});

test.each(Object.entries({ ckan, csw, dcat, "oai-pmh": oai }))(
  "through random changes, faults, crashes, upgrades and two reviewers at once, a %s catalog loses, doubles and misreports nothing",
  async (protocol, mock) => {
    const days = fc.array(day, { minLength: 3, maxLength: 7 });
    const property = fc.asyncProperty(fc.constantFrom("all", "none"), days, (review, plan) =>
      live(protocol, mock, review, plan),
    );
    await fc.assert(property, {
      seed: Number(process.env.PROPERTY_SEED ?? 2027),
      numRuns: Number(process.env.PROPERTY_RUNS ?? 12),
    });
  },
  600_000,
);

async function live(
  protocol: string,
  mock: MockProtocol,
  review: string,
  days: (typeof day extends fc.Arbitrary<infer Day> ? Day : never)[],
) {
  const faulty = tamperable(mock);
  const { source, repositoryId, datasets, full } = await scenario(
    { pageSize: 5 },
    { protocol, review },
    faulty,
  );

  // A title names its record, since each protocol has its own form of identifier.
  let version = 0;
  const put = (number: number, backdated = false) =>
    source.put({
      id: mockRecord(number).id,
      title: `${mockRecord(number).id} v${version++}`,
      ...(backdated && { modified: "2001-01-01T00:00:00Z" }),
    });
  const idOf = (dataset: { title: string }) => dataset.title.split(" ")[0]!;
  const atSource = () => new Set(source.records.map((record) => record.id));
  for (let number = 0; number < 18; number++) put(number, true);

  const admins = [await createCaller("admin"), await createCaller("admin")];
  const [ada, bob] = admins.map((admin) => reviewer(admin, repositoryId));
  const urls = new Map<string, string>();
  const stored = new Map<number, unknown>();
  let withdrawn = new Set<string>();

  for (const { edits, mode, dryRun, fault, atRequest, midRun, upgrade, meanwhile, afterwards } of days) {
    for (const change of edits) {
      if ("put" in change) put(change.put, change.backdated);
      else if ("touch" in change) {
        const { id } = mockRecord(change.touch);
        if (atSource().has(id)) source.put({ id, modified: new Date(Date.now() + version++).toISOString() });
      } else
        for (let step = 0; step < change.count; step++)
          source.remove(mockRecord((change.remove + step) % IDS).id);
    }

    if (upgrade !== "none") {
      await db.dataset.updateMany({ where: { repositoryId }, data: { documentVersion: 1 } });
      await queueRebuild();
    }
    if (upgrade === "before") await runDueTasks(REBUILD);
    const rebuilding = runDueTasks(REBUILD);

    const { id } = await queueHarvest(ADMIN, { repositoryId, mode, dryRun });
    let requests = 0;
    let previous: unknown;
    let acting: Promise<void> | undefined;
    faulty.interfere = async (answer, _url, response) => {
      const due = ++requests >= atRequest;
      if (due && fault === "error") return response.writeHead(500).end();
      if (due && fault === "web page") return "<html><body>Sign in</body></html>";
      if (due && fault === "repeat" && previous && !(previous instanceof ServerResponse)) return previous;
      if (requests === atRequest && fault === "edit") source.remove(mockRecord(midRun).id);
      // As after a kill: the attempt is fenced off wherever it happens to be, and the job can be claimed again.
      if (requests === atRequest && fault === "crash") {
        await db.task.updateMany({
          where: { key: jobKey(id) },
          data: { attempt: { increment: 1 }, leaseExpiresAt: new Date(0) },
        });
      }
      if (requests === atRequest && ["approve", "reject"].includes(meanwhile.action)) acting = bob(meanwhile);
      previous = await answer();
      return due && fault === "cut short" && typeof previous === "string" ? previous.slice(0, -40) : previous;
    };
    for (let lease; (lease = await claimTask(jobKey(id)));) await runClaimed(lease);
    faulty.interfere = undefined;
    await Promise.all([acting, rebuilding]);

    const job = await db.job.findUniqueOrThrow({ where: { id } });
    expect(job.activeKey).toBeNull();
    const now = await datasets();
    expect(new Set(now.map(idOf)).size, "nothing is doubled").toBe(now.length);
    for (const dataset of now) {
      expect(urls.get(idOf(dataset)) ?? dataset.id, "a URL is permanent").toBe(dataset.id);
      urls.set(idOf(dataset), dataset.id);
      const newlyGone = dataset.held || (dataset.status === "withdrawn" && !withdrawn.has(dataset.id));
      const judgedNow = await db.jobRecord.count({
        where: { jobId: id, remoteId: dataset.remoteId, outcome: { in: ["held", "withdrawn"] } },
      });
      if (judgedNow || (newlyGone && !dataset.held))
        expect(atSource(), "only what is gone is withdrawn").not.toContain(idOf(dataset));
    }

    for (const [hers, his] of afterwards)
      await expectAuditedTruly(repositoryId, () => Promise.all([ada(hers), bob(his)]));
    await expectTrueHistory(admins[0], repositoryId);
    await expectRevisionsKept(repositoryId, stored);
    withdrawn = new Set(
      (await datasets()).filter((dataset) => dataset.status === "withdrawn").map((dataset) => dataset.id),
    );
  }

  expect(await full()).toMatchObject({ status: "succeeded" });
  await decide(ADMIN, "confirm-withdrawal", { repositoryId });
  await decide(ADMIN, "approve", { repositoryId });
  await decide(ADMIN, "approve", { repositoryId, waiting: "rejected" });
  await expectTrueHistory(admins[0], repositoryId);
  const kept = (await datasets()).filter((dataset) => dataset.status !== "withdrawn");
  expect(kept.map(({ title, status, pending }) => [title, status, pending]).sort()).toEqual(
    source.records.map(({ title }) => [title, "published", null]),
  );
  expect(await db.catalogEntry.count({ where: { repositoryId, live: true } })).toBe(source.records.length);
  await source.close();
}

/** Folded, unfolded or upgraded, each revision reads as it did when it was first seen. */
async function expectRevisionsKept(repositoryId: string, stored: Map<number, unknown>) {
  const revisions = await db.revision.findMany({
    where: { dataset: { repositoryId } },
    select: { id: true, baseId: true, latestOf: true, publishedOf: true },
  });
  const ids = revisions.map(({ id }) => id);
  const [documents, originals] = [await readDocuments(query, ids), await readTexts(query, "original", ids)];
  for (const { id, baseId, latestOf, publishedOf } of revisions) {
    if (latestOf ?? publishedOf) expect(baseId, "a current revision is whole").toBeNull();
    const content = [documents.get(id), originals.get(id)];
    expect(content, "history does not change").toEqual(stored.get(id) ?? content);
    stored.set(id, content);
  }
  expect(stored.size, "no revision is lost").toBe(ids.length);
}
