import { join } from "node:path";
import Database from "better-sqlite3";
import { afterAll, beforeAll, expect, it } from "vitest";
import { config } from "@/lib/config";
import { datasetUri } from "@/lib/feeds/identity";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { decide } from "@/lib/review/decide";
import { takeDown } from "@/lib/review/take-down";
import { cliJson } from "../support/cli";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";
import type { LoopbackServer } from "../support/serve";
import { FEEDS, FULL_DATASET } from "./full-dataset";
import { servePortal } from "./portal";

useDatabase();

let portal: LoopbackServer;
beforeAll(async () => void (portal = await servePortal()));
afterAll(() => portal.close());

const folder = () => join(config().HARVEST_DATA_DIR, "second-install");

/** Runs command lines of the second install, one after another, and returns what each printed. */
async function secondInstall(commands: string[][]) {
  const env = { HARVEST_DATA_DIR: folder(), DATABASE_URL: "", HARVEST_PUBLIC_URL: "" };
  const printed = [];
  for (const command of commands) printed.push(...(await cliJson(command, env)));
  return printed;
}

function publishedBy(repositoryId: string): DatasetDocument[] {
  const database = new Database(join(folder(), "catalog.sqlite"), { readonly: true });
  const documents = database
    .prepare(
      `SELECT document FROM Dataset JOIN Revision ON Revision.id = publishedRevisionId
       WHERE repositoryId = ? AND withdrawnAt IS NULL ORDER BY title`,
    )
    .pluck()
    .all(repositoryId) as string[];
  database.close();
  return documents.map((document) => JSON.parse(document));
}

it("is harvested through every format, and an edit, a late approval and a withdrawal all come across", async () => {
  const repository = await createRepository({ review: "all" });
  const titles = ["Edited", "Withdrawn", "Late", "Never approved"];
  const [full, edited, withdrawn, late] = await seedDatasets(repository, [
    FULL_DATASET,
    ...titles.map((title) => ({ title })),
  ]);
  const approve = (...datasets: (typeof full)[]) =>
    decide(COMMAND_LINE, "approve", { ids: datasets.map((dataset) => dataset!.id) });
  await approve(full, edited, withdrawn);

  const copies = await secondInstall(
    FEEDS.map(({ path, protocol, options = {} }) => [
      "repository",
      "add",
      portal.url + path,
      "--protocol",
      protocol,
      "--options",
      JSON.stringify(options),
      "--review",
      "none",
    ]),
  );
  const harvestAll = async () => {
    const jobs = await secondInstall(copies.map(({ id }) => ["harvest", id]));
    expect(jobs.map(({ status }) => status)).toEqual(FEEDS.map(() => "succeeded"));
    return copies.map(({ id }) => publishedBy(id));
  };

  for (const [index, [copy, ...others]] of (await harvestAll()).entries()) {
    const { path, carries } = FEEDS[index]!;
    expect.soft(copy, path).toMatchObject(carries);
    expect
      .soft(copy?.identifiers, path)
      .toEqual(expect.arrayContaining([datasetUri(full!.id), ...FULL_DATASET.identifiers]));
    expect
      .soft(
        others.map(({ title }) => title),
        path,
      )
      .toEqual(["Edited", "Withdrawn"]);
  }

  await seedDatasets(repository, [
    { remoteId: "Edited", title: "Edited again" },
    { ...FULL_DATASET, version: "Unapproved" },
  ]);
  await approve(edited, late);
  await takeDown(COMMAND_LINE, { id: withdrawn!.id, reason: "Personal data", erase: false });

  const harvested = await harvestAll();
  // CKAN's API and CSW give no notice of a deletion, so that takes a full listing.
  for (const [index, { id, protocol }] of copies.entries()) {
    if (protocol !== "ckan" && protocol !== "csw") continue;
    await secondInstall([["harvest", id, "--full"]]);
    harvested[index] = publishedBy(id);
  }

  for (const [index, documents] of harvested.entries()) {
    expect
      .soft(
        documents.map(({ title }) => title),
        FEEDS[index]?.path,
      )
      .toEqual([FULL_DATASET.title, "Edited again", "Late"]);
    expect.soft(JSON.stringify(documents)).not.toContain("Unapproved");
  }
}, 120_000);
