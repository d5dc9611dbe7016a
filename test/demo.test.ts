import { afterAll, beforeAll, expect, test } from "vitest";
import { fillPortal } from "@/demo/fill-portal";
import { SHARED_DOI } from "@/demo/sample";
import { startSampleCatalogs } from "@/demo/sample-catalogs";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db } from "@/lib/db";
import { createHttpClient } from "@/lib/http/client";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { inboxSummary } from "@/lib/review/inbox-summary";
import { useDatabase } from "./support/database";

useDatabase();
const samples = await startSampleCatalogs();
afterAll(samples.close);
beforeAll(() => fillPortal(samples));

async function publicDocuments() {
  const ids = (await db.dataset.findMany({ select: { id: true } })).map(({ id }) => id);
  return (await readPublicDatasets({ ids })).map(({ document }) => document);
}

test("the demo leaves something in each tab of the inbox", async () => {
  expect(await inboxSummary(COMMAND_LINE)).toMatchObject({ repositories: 1, new: 5, changed: 5, held: 6 });
});

test("its second day has an outage and a bad record, and neither loses a dataset", async () => {
  const troubled = await db.job.findMany({
    where: { status: { not: "succeeded" } },
    orderBy: { status: "asc" },
  });
  expect(troubled.map(({ status }) => status)).toEqual(["failed", "partial"]);
  const titles = (await publicDocuments()).map(({ title }) => title);
  expect(titles).toHaveLength(89);
  expect(titles).toEqual(expect.arrayContaining(["Night lights", "Ferry punctuality", "Flood defences"]));
});

test("two catalogs share a DOI", async () => {
  const sharing = (await publicDocuments()).filter(({ identifiers }) =>
    identifiers.some((id) => id.includes(SHARED_DOI)),
  );
  expect(sharing).toHaveLength(2);
});

test("every CSV file that it publishes can be downloaded and decoded", async () => {
  const files = (await publicDocuments())
    .flatMap(({ distributions }) => distributions)
    .filter(({ format }) => format === "CSV");
  const texts = await Promise.all(
    files.map(async ({ downloadUrl }) => (await createHttpClient().get(downloadUrl!)).text()),
  );
  expect(texts).toHaveLength(7);
  expect(texts.join()).toContain("Crème Brûlée Catering");
});
