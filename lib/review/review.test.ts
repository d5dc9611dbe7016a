import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { readOriginal } from "@/lib/catalog/original";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { reinstateRepositoryDatasets, withdrawRepositoryDatasets } from "@/lib/catalog/withdraw-repository";
import { db } from "@/lib/db";
import { undoJob } from "@/lib/harvest/jobs/undo-job";
import { COMMAND_LINE as ADMIN } from "@/lib/model/account/actor";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { scenario } from "@/test/support/scenario";
import { runDueTasks } from "@/test/support/tasks";
import { decide, getDecision, undoDecision } from "./decide";
import { inboxSummary } from "./inbox-summary";
import { overrideFields } from "./override-fields";
import { getStaffDataset, listStaffDatasets } from "./staff-datasets";
import { takeDown } from "./take-down";

useDatabase();

async function oneDataset(review = "all", first: DatasetDraft = {}) {
  const repository = await createRepository({ review });
  const revise = async (draft: DatasetDraft) => {
    await sleep(2);
    return (await seedDatasets(repository, [{ remoteId: "1", title: "First", ...draft }]))[0]!;
  };
  const { id } = await revise(first);
  return {
    id,
    repositoryId: repository.id,
    revise,
    staff: () => getStaffDataset(ADMIN, { id }),
    visible: async () => (await readPublicDatasets({ ids: [id] }))[0]?.document,
    approve: () => decide(ADMIN, "approve", { ids: [id] }),
  };
}

test("a change waits while the approved revision stays public", async () => {
  const { revise, approve, visible, staff } = await oneDataset();
  expect(await visible()).toBeUndefined();
  await approve();
  await revise({ title: "Second" });
  expect((await visible())?.title).toBe("First");
  expect(await staff()).toMatchObject({
    status: "published",
    pending: "changed",
    changes: [{ field: "title", before: "First", after: "Second" }],
  });
  await approve();
  expect((await visible())?.title).toBe("Second");
});

test("under the policy 'new', only a dataset's first appearance waits", async () => {
  const { revise, approve, visible } = await oneDataset("new");
  await revise({ title: "Second" });
  expect(await visible()).toBeUndefined();
  await approve();
  await revise({ title: "Third" });
  expect((await visible())?.title).toBe("Third");
});

test("approval covers only the revisions that existed when the list was loaded", async () => {
  const { id, repositoryId, revise, visible } = await oneDataset();
  const { asOf } = await listStaffDatasets(ADMIN, { repositoryId, limit: 50, offset: 0 });
  await revise({ title: "Slipped in" });
  await decide(ADMIN, "approve", { ids: [id], asOf });
  await decide(ADMIN, "approve", { repositoryId, asOf });
  expect(await visible()).toBeUndefined();
});

test("two decisions of the same millisecond are told apart", async () => {
  const { revise, approve, visible } = await oneDataset();
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const first = await approve();
  await revise({ title: "Second" });
  const second = await approve();
  expect(second.createdAt).toBe(first.createdAt);

  await expect(undoDecision(ADMIN, first)).rejects.toThrow("cannot be undone");
  await undoDecision(ADMIN, second);
  expect((await visible())?.title).toBe("First");
});

test("a decision that format 1 stored can be undone", async () => {
  const { id, approve, staff } = await oneDataset();
  const decision = await approve();
  const batch = await db.decisionBatch.findFirstOrThrow({ where: { decisionId: decision.id } });
  const [before] = JSON.parse(batch.before!);
  const asFormat1 = { ...before, pendingAt: Date.parse(before.pendingAt), decisionId: undefined };
  await db.decisionBatch.update({ where: { id: batch.id }, data: { before: JSON.stringify([asFormat1]) } });
  await db.revision.updateMany({ where: { dataset: { id } }, data: { decisionId: null } });

  expect(await undoDecision(ADMIN, decision)).toMatchObject({ restored: 1 });
  expect(await staff()).toMatchObject({ status: "pending" });
});

test("a rejection stands until the record changes by more than its date", async () => {
  const { id, revise, staff } = await oneDataset();
  await decide(ADMIN, "reject", { ids: [id], reason: "No licence" });
  await revise({ modified: "2025-01-01" });
  expect(await staff()).toMatchObject({ status: "rejected", rejection: { reason: "No licence" } });
  await revise({ modified: "2025-01-02", license: { id: "CC0-1.0" } });
  expect(await staff()).toMatchObject({ status: "pending", rejection: null });
});

test("a new date alone, or a return to what is public, needs no approval", async () => {
  const { revise, approve, visible, staff } = await oneDataset();
  await approve();
  await revise({ modified: "2025-01-01" });
  expect((await visible())?.modified).toBe("2025-01-01");
  await revise({ title: "A slip" });
  await revise({ modified: "2025-02-02" });
  expect([(await staff()).pending, (await visible())?.modified]).toEqual([null, "2025-02-02"]);
});

test("undoing an approval also takes back the date-only revisions that followed it", async () => {
  const { revise, approve, visible, staff } = await oneDataset();
  const decision = await approve();
  await revise({ modified: "2025-01-01" });
  await undoDecision(ADMIN, decision);
  expect([await visible(), (await staff()).status]).toEqual([undefined, "pending"]);
  await approve();
  expect((await visible())?.modified).toBe("2025-01-01");
});

test("a large decision does 1,000 at once, and a worker finishes it or its undoing", async () => {
  const repository = await createRepository({ review: "all" });
  const repositoryId = repository.id;
  await seedDatasets(
    repository,
    Array.from({ length: 1300 }, (_, index) => ({ title: `Dataset ${index}` })),
  );
  const waiting = async () =>
    (await inboxSummary(ADMIN)).byRepository.find(({ id }) => id === repositoryId)?.new ?? 0;
  const twoWorkers = () => Promise.all([1, 2].map(() => runDueTasks("decision")));

  const decision = await decide(ADMIN, "approve", { repositoryId });
  expect([decision.done, decision.finished, await waiting()]).toEqual([1000, false, 300]);
  await twoWorkers();
  expect(await getDecision(ADMIN, decision)).toMatchObject({ done: 1300, changed: 1300, finished: true });

  await undoDecision(ADMIN, decision);
  await twoWorkers();
  expect(await getDecision(ADMIN, decision)).toMatchObject({ done: 0, finished: true, undone: true });
  expect(await waiting()).toBe(1300);
});

test("the title filter takes wildcards as text", async () => {
  const repository = await createRepository();
  await seedDatasets(repository, [{ title: "100% Renewable" }, { title: "1000 trees" }]);
  const { items } = await listStaffDatasets(ADMIN, {
    repositoryId: repository.id,
    q: "0% r",
    limit: 50,
    offset: 0,
  });
  expect(items.map((item) => item.title)).toEqual(["100% Renewable"]);
});

test("an override survives a harvest and hides its translations", async () => {
  const translations = { fr: { title: "Premier", description: "Un texte" } };
  const { id, revise, visible } = await oneDataset("none", { translations });
  await overrideFields(ADMIN, { id, overrides: { title: "Curated", contacts: null } });
  await revise({
    description: "From the source",
    contacts: [{ email: "private@example.org" }],
    translations,
  });
  expect(await visible()).toMatchObject({ title: "Curated", description: "From the source", contacts: [] });
  expect(JSON.stringify(await visible())).not.toMatch(/First|Premier|private/);
});

test.each([
  { title: " " },
  { keywords: "not a list" },
  { landingPage: "javascript:alert(1)" },
  { issued: "01/02/2024" },
])("the override %j is refused by name", async (overrides) => {
  const { id } = await oneDataset();
  await expect(overrideFields(ADMIN, { id, overrides })).rejects.toThrow(Object.keys(overrides)[0]);
});

test("no harvest, undo, approval or restore revives a takedown, and erasing leaves no copy", async () => {
  const { source, full, harvest, dataset, publicTitles, repositoryId } = await scenario();
  source.put({ id: "1", title: "Home addresses" });
  await full();
  source.put({ id: "1", title: "Home addresses, updated" });
  await harvest({ mode: "full", dryRun: true });
  const job = await full();
  const { id } = await dataset("Home addresses, updated");

  await takeDown(ADMIN, { id, reason: "Personal data", erase: true });
  await expect(undoJob(ADMIN, job)).rejects.toThrow("nothing to undo");
  expect((await full()).counts).toMatchObject({ added: 0, updated: 0, skipped: 1 });
  await harvest({ reimport: true });
  await decide(ADMIN, "approve", { ids: [id] });
  await withdrawRepositoryDatasets(repositoryId);
  await reinstateRepositoryDatasets(repositoryId);
  expect(await publicTitles()).toEqual([]);

  const revisions = await db.revision.findMany({ where: { dataset: { id } }, omit: { original: true } });
  const originals = await Promise.all(revisions.map((revision) => readOriginal(revision.id)));
  const records = await db.jobRecord.findMany({ where: { job: { repositoryId } } });
  expect(revisions).toMatchObject([{ title: "Erased by a takedown" }]);
  expect(JSON.stringify([revisions, originals, records])).not.toContain("Home addresses");
});
