import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { useDatabase } from "@/test/support/database";
import { serve } from "@/test/support/serve";
import { moveIn } from "./move-in";
import { readSources } from "./read-sources";

useDatabase();

const source = (id: string, fields = {}) => ({
  id,
  title: `Source ${id}`,
  url: `https://${id}.example.org`,
  type: "ckan",
  frequency: "WEEKLY",
  active: true,
  config: "",
  ...fields,
});

it("translates a source, names each setting that it drops, and repeats no secret", async () => {
  const config = JSON.stringify({
    default_tags: [{ name: "county" }],
    default_extras: { from: "{harvest_source_title}", job: "{harvest_job_id}" },
    organizations_filter_exclude: ["test"],
    api_key: "s3cret-key",
    user_agent: "County portal",
    remote_orgs: "create",
    password: "s3cret-word",
  });
  const items = [
    source("a", { config, frequency: "BIWEEKLY", active: false, organization: { title: "Roads" } }),
  ];
  const [moved] = await moveIn(COMMAND_LINE, items);
  const row = await db.repository.findUniqueOrThrow({
    where: { id: moved?.repositoryId },
    include: { organisation: true },
  });

  expect(row).toMatchObject({
    name: "Source a",
    frequency: "twice-monthly",
    paused: true,
    userAgent: "County portal",
    organisation: { name: "Roads" },
  });
  expect(JSON.parse(row.options)).toMatchObject({
    defaultTags: ["county"],
    defaultExtras: ["from=Source a"],
    excludeOrganisations: ["test"],
  });
  expect(moved?.notes.map(({ setting }) => setting)).toEqual([
    "frequency",
    "default_extras",
    "remote_orgs",
    "password",
  ]);
  expect(row.credentials).toBeTruthy();
  expect(JSON.stringify([moved, row])).not.toContain("s3cret");
  expect(await moveIn(COMMAND_LINE, items)).toMatchObject([{ outcome: "existing", repositoryId: row.id }]);
});

it("refuses what cannot move, one source at a time, and registers nothing in a dry run", async () => {
  const before = await db.repository.count();
  const items = [
    source("b", { type: "single-doc" }),
    source("c", { config: "{broken" }),
    source("d", { url: "" }),
    source("e", { type: "csw", config: '{"cql":"title like \'%water%\'"}' }),
    source("f", { type: "dcat_rdf" }),
  ];
  const moved = await moveIn(COMMAND_LINE, items, { dryRun: true });
  expect(moved.map(({ protocol, error }) => protocol ?? error)).toEqual([
    expect.stringContaining("single-doc"),
    expect.stringContaining("config"),
    expect.stringContaining("url"),
    "csw",
    "dcat",
  ]);
  expect(await db.repository.count()).toBe(before);
});

it("reads organisations, and the sources past CKAN's limit, from a running portal", async () => {
  const all = Array.from({ length: 130 }, (_, index) => source(`s${index}`));
  const server = await serve(({ pathname, searchParams }) => {
    if (pathname.endsWith("harvest_source_list")) return { success: true, result: all.slice(0, 100) };
    const page = all.slice(Number(searchParams.get("start"))).slice(0, 50);
    const results = page.map((item) => ({
      ...item,
      type: "harvest",
      source_type: "ckan",
      organization: { title: "Parks" },
    }));
    return { success: true, result: { count: all.length, results } };
  });
  onTestFinished(server.close);
  const { items } = await readSources(`${server.url}/api/3/action/harvest_source_list`);
  const moved = await moveIn(COMMAND_LINE, items, { dryRun: true });
  expect(moved.map(({ protocol, organisation }) => [protocol, organisation])).toEqual(
    Array(130).fill(["ckan", "Parks"]),
  );
});

it.each(["utf8", "utf16le"] as const)(
  "reads a saved reply in %s with a byte order mark",
  async (encoding) => {
    const file = join(config().HARVEST_DATA_DIR, "sources.json");
    writeFileSync(file, `\ufeff${JSON.stringify({ success: true, result: [source("g")] })}\r\n`, encoding);
    expect((await readSources(file)).items).toHaveLength(1);
    writeFileSync(file, JSON.stringify({ success: false, error: {} }));
    await expect(readSources(file)).rejects.toThrow(/not a successful reply/);
  },
);
