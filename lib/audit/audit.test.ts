import { beforeAll, expect, it } from "vitest";
import { db } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { toStored } from "@/lib/messages/stored";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { api, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { listAudit } from "./list-audit";
import { recordAudit } from "./record-audit";

useDatabase();

const search = (q: string) => listAudit(COMMAND_LINE, { q, limit: 10, offset: 0 });
const row = { action: "repository.pause", subjectType: "repository", actorName: "Bo" };

const RENAMED = 'Renamed the organisation Ämter "Nord" to C:\\Süd';
const WITHDREW = "Withdrew the datasets of the deleted repository Roads";
const FORMAT_1 = "Paused Old roads";

beforeAll(async () => {
  const renamed = message("accounts.audit.organisationRenamed", { from: 'Ämter "Nord"', to: "C:\\Süd" });
  await recordAudit(db, COMMAND_LINE, { action: "organisation.rename", summary: renamed });
  const withdrew = message("repositories.audit.settled", { fate: "withdrawn", name: "Roads" });
  await recordAudit(db, COMMAND_LINE, { action: "repository.withdraw-datasets", summary: withdrew });
  await db.auditEvent.create({ data: { ...row, summary: FORMAT_1 } });
});

it.each([
  ["renamed THE organisation", [RENAMED]],
  ["organisation ämter", [RENAMED]],
  ['"Nord" to C:\\', [RENAMED]],
  ["withdrew", [WITHDREW]],
  ["roads", [FORMAT_1, WITHDREW]],
  ["paused old", [FORMAT_1]],
  ["command line", [WITHDREW, RENAMED]],
  ["kept", []],
  ["withdrawn", []],
  ["organisationRenamed", []],
  ["params", []],
  ['":', []],
  ["{", []],
])("a search for %s finds what people read", async (q, summaries) => {
  expect((await search(q)).items.map(({ summary }) => summary)).toEqual(summaries);
});

it("counts matches past one batch", async () => {
  const summary = toStored(message("repositories.audit.resumed", { name: "Ferries" }));
  await db.auditEvent.createMany({ data: Array.from({ length: 4001 }, () => ({ ...row, summary })) });
  expect((await search("resumed ferr")).total).toBe(4001);
});

it("erases a title from coded and from older summaries, and nothing else", async () => {
  const title = 'Kept "secret" \\ list';
  const [{ id }] = await seedDatasets(await createRepository(), [{ title }]);
  const summary = message("repositories.audit.settled", { fate: "kept", name: `the ${title}` });
  await recordAudit(db, COMMAND_LINE, { action: "dataset.note", subjectId: id, summary });
  await db.auditEvent.create({ data: { ...row, subjectId: id, summary: `Overrode ${title}` } });

  await api(await createCaller("admin"), `POST /datasets/${id}/takedown`, { reason: title, erase: true });

  expect(JSON.stringify(await db.auditEvent.findMany())).not.toContain("secret");
  const { items } = await listAudit(COMMAND_LINE, { subjectId: id, limit: 10, offset: 0 });
  expect(items.map((entry) => entry.summary)).toEqual([
    "Took down and erased 1 dataset: Erased by a takedown",
    "Overrode Erased by a takedown",
    "Kept the datasets of the deleted repository the Erased by a takedown",
  ]);
});
