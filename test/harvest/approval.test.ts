import { expect, test } from "vitest";
import { db } from "@/lib/db";
import { undoJob } from "@/lib/harvest/jobs/undo-job";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { COMMAND_LINE as ADMIN } from "@/lib/model/account/actor";
import { decide, undoDecision } from "@/lib/review/decide";
import { overrideFields } from "@/lib/review/override-fields";
import { takeDown } from "@/lib/review/take-down";
import { api } from "../support/api";
import { useDatabase } from "../support/database";
import { editPages, misbehavingCkan } from "../support/misbehaving-ckan";
import { NOTHING, scenario } from "../support/scenario";

useDatabase();

async function approvedDataset(fields = {}) {
  const portal = misbehavingCkan();
  const world = await scenario({ pageSize: 2 }, { review: "all", ...fields }, portal);
  world.source.put({ id: "1", title: "Reviewed" });
  await world.full();
  const approval = await decide(ADMIN, "approve", { repositoryId: world.repositoryId });
  const change = (data: object) => db.repository.update({ where: { id: world.repositoryId }, data });
  return { ...world, portal, approval, change, id: (await world.dataset("Reviewed")).id };
}

test("settings that nobody has reviewed are applied by no re-import and accepted by no stale click", async () => {
  const { repositoryId, harvest, change } = await approvedDataset();
  await change({ state: "pending", settingsVersion: 1 });
  await expect(harvest({ reimport: true })).rejects.toThrow("must be reviewed");
  await expect(queueHarvest(ADMIN, { repositoryId, mode: "full", settingsVersion: 0 })).rejects.toThrow(
    "review it again",
  );
});

test("unlocking a field sends the value that the lock hid to review", async () => {
  const { source, full, change, publicTitles, dataset } = await approvedDataset({
    lockedFields: '["title"]',
  });
  source.put({ id: "1", title: "Never reviewed" });
  await full();
  await change({ lockedFields: "[]" });
  await full();
  expect([await publicTitles(), (await dataset("Never reviewed")).pending]).toEqual([
    ["Reviewed"],
    "changed",
  ]);
});

test("undoing decisions in any order publishes nothing unapproved", async () => {
  const { source, full, approval, repositoryId, publicTitles } = await approvedDataset();
  source.put({ id: "1", title: "Rejected" });
  await full();
  const rejection = await decide(ADMIN, "reject", { repositoryId });
  await undoDecision(ADMIN, approval);
  await undoDecision(ADMIN, rejection);
  expect(await publicTitles()).toEqual([]);
});

test("a policy that is tightened during a run holds for the rest of it", async () => {
  const { source, portal, full, change, dataset } = await approvedDataset({ review: "none" });
  source.put({ id: "2", title: "Late" });
  portal.interfere = async (answer) => (await change({ review: "all" }), answer());
  await full();
  expect((await dataset("Late")).status).toBe("pending");
});

test("a hold ends when the record is listed again, even if it cannot be imported", async () => {
  const { source, portal, full, dataset } = await approvedDataset();
  source.remove("1");
  expect((await full()).counts.held).toBe(1);
  source.put({ id: "1" });
  portal.interfere = editPages(({ results }) => Object.assign(results[0]!, { title: "", name: "" }));
  await full();
  expect((await dataset("Reviewed")).held).toBe(false);
});

test("a deleted repository's runs cannot be undone", async () => {
  const { source, full, change } = await approvedDataset();
  source.remove("1");
  const job = await full();
  await change({ deletedAt: new Date() });
  await expect(undoJob(ADMIN, job)).rejects.toThrow("restore it first");
});

test("an overridden title does not survive in the slug", async () => {
  const { portal, full, id } = await approvedDataset({ review: "none" });
  portal.interfere = editPages(({ results }) => Object.assign(results[0]!, { name: "telling-slug" }));
  await full();
  await overrideFields(ADMIN, { id, overrides: { title: "Discreet", landingPage: null } });
  for (const path of ["", "/revisions"])
    expect((await api(null, `GET /datasets/${id}${path}`)).text).not.toContain("telling-slug");
});

test("a takedown holds when the source gives the record a new identifier", async () => {
  const { portal, full, id } = await approvedDataset({ review: "none" });
  await takeDown(ADMIN, { id, reason: "Personal data", erase: true });
  portal.interfere = editPages(({ results }) => Object.assign(results[0]!, { id: "moved" }));
  expect((await full()).counts).toEqual({ ...NOTHING, skipped: 1 });
});
