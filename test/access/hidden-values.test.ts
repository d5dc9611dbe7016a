import { afterAll, beforeAll, expect, it } from "vitest";
import { routes } from "@/lib/api/routes";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { decide } from "@/lib/review/decide";
import { overrideFields } from "@/lib/review/override-fields";
import { takeDown } from "@/lib/review/take-down";
import { isoRecord } from "../sources/iso-record";
import { indexPage } from "../sources/waf";
import { startPortal } from "../support/cli";
import { useDatabase } from "../support/database";
import { createRepository, harvestNow } from "../support/fixtures";
import { serve } from "../support/serve";

// Every value that no visitor may see holds the word "hush".

useDatabase();

interface Said {
  id: string;
  /** Its title, which other fields repeat, and the start of its contact's address. */
  word: string;
  edition: number;
}

const turtle = ({ id, word, edition }: Said) => `
<https://example.org/${id}> a dcat:Dataset ; dct:title "${word}"@en, "Das ${word}"@de ;
  dct:description "Edition ${edition}" ; dct:alternative "Also known as ${word}" ;
  <https://example.org/ask> "Write to ${word}@example.org" ;
  dcat:contactPoint [ vcard:fn "Desk" ; vcard:hasEmail <mailto:${word}@example.org> ] .`;

const SOURCES = {
  "/catalog.ttl": (all: Said[]) => `@prefix dcat: <http://www.w3.org/ns/dcat#> .
    @prefix dct: <http://purl.org/dc/terms/> . @prefix vcard: <http://www.w3.org/2006/vcard/ns#> .
    ${all.map(turtle).join("")}`,
  "/data.json": (all: Said[]) => ({
    dataset: all.map(({ id, word, edition }) => ({
      identifier: `json-${id}`,
      title: word,
      description: `Edition ${edition}`,
      contactPoint: { fn: "Desk", hasEmail: `mailto:${word}@example.org` },
      workingTitle: word,
    })),
  }),
  "/iso/": (all: Said[]) => indexPage(all.map(({ id }) => [`${id}.xml`])),
};

const iso = ({ id, word, edition }: Said) =>
  isoRecord({ id, title: word, modified: "2024-01-01T00:00:00Z" })
    .replaceAll("survey@", `${word}@`)
    .replace("Surveyed every year", `Edition ${edition}`);

let portal: Awaited<ReturnType<typeof startPortal>>;

beforeAll(async () => {
  const said = new Map<string, Said>();
  const say = (edition: number, words: Record<string, string>) =>
    Object.entries(words).forEach(([id, word]) => said.set(id, { id, word, edition }));
  const source = await serve(({ pathname }) => {
    const record = said.get(/(\w+)\.xml$/.exec(pathname)?.[1] ?? "");
    return record ? iso(record) : SOURCES[pathname]([...said.values()]);
  });
  const repositories = await Promise.all(
    Object.keys(SOURCES).map((path) =>
      createRepository({
        url: source.url + path,
        protocol: path === "/iso/" ? "waf" : "dcat",
        review: "all",
      }),
    ),
  );
  const harvest = async () => {
    for (const repository of repositories)
      expect((await harvestNow(repository, { mode: "full" })).status).toBe("succeeded");
  };
  const idsOf = async (...names: string[]) => {
    const rows = await db.dataset.findMany({
      where: { OR: names.map((name) => ({ remoteId: { endsWith: name } })) },
    });
    expect(rows).toHaveLength(names.length * repositories.length);
    return rows.map(({ id }) => id);
  };

  say(1, { waiting: "hush1", rejected: "hush2", removed: "hush3", overridden: "hush4" });
  say(1, { edited: "Shown1", refused: "Shown2", locked: "Shown3" });
  await harvest();
  await decide(COMMAND_LINE, "approve", {
    ids: await idsOf("removed", "overridden", "edited", "refused", "locked"),
  });
  await decide(COMMAND_LINE, "reject", { ids: await idsOf("rejected") });

  say(2, { edited: "hush5", refused: "hush6", overridden: "hush7" });
  await harvest();
  await decide(COMMAND_LINE, "reject", { ids: await idsOf("refused") });
  await decide(COMMAND_LINE, "approve", { ids: await idsOf("overridden") });
  for (const id of await idsOf("removed"))
    await takeDown(COMMAND_LINE, { id, reason: "hush8", erase: false, copies: [] });
  for (const id of await idsOf("overridden"))
    await overrideFields(COMMAND_LINE, { id, overrides: { title: "Shown4", contacts: [] }, copies: [] });

  await db.repository.updateMany({ data: { lockedFields: '["title","contacts"]' } });
  say(3, { locked: "hush9" });
  await harvest();
  await decide(COMMAND_LINE, "approve", { ids: await idsOf("locked") });

  await source.close();
  portal = await startPortal({}, ["serve", "--no-worker"]);
}, 120_000);
afterAll(() => portal?.stop());

const CSW = ["csw:Record", "csw:IsoRecord"].flatMap((schema) =>
  ["brief", "summary", "full"].map((set) => `/csw?outputSchema=${schema}&elementSetName=${set}&request=`),
);
const OAI = ["oai_dc", "oai_datacite", "dcat_ap"].map((prefix) => `?metadataPrefix=${prefix}&verb=`);

/** What to ask of each route that its own path does not get to say everything. */
const REQUESTS: Record<string, string[]> = {
  "/api/1/datastore/[[...path]]": ["/api/1/datastore/query/{id}/0"],
  "/api/3/action/[action]": ["package_search?rows=99", "package_show?id={id}", "resource_show?id={id}_0"].map(
    (action) => `/api/3/action/${action}`,
  ),
  "/api/auth/[...nextauth]": ["/api/auth/session"],
  "/api/v1/[[...path]]": [
    ...routes.filter(({ method }) => method === "GET").map(({ path }) => `/api/v1${path}`),
    "/api/v1/datasets/{id}/original?revisionId={revisionId}",
  ],
  "/csw/[[...filters]]": CSW.flatMap((start) => [
    `${start}GetRecords&resultType=results&maxRecords=99`,
    `${start}GetRecordById&id={id}`,
  ]),
  "/dataset/[[...path]]": ["", ".ttl", ".rdf", ".jsonld"].map((extension) => `/dataset/{id}${extension}`),
  "/datasets/[id]": ["/datasets/{id}", "/datasets/{id}.ttl"],
  "/oai": OAI.flatMap((start) => [
    `/oai${start}ListRecords`,
    `/oai${start}GetRecord&identifier=oai:127.0.0.1:{id}`,
  ]),
  "/oai/[filters]": OAI.map((start) => `/oai/kind=dataset${start}ListRecords&from=2020-01-01`),
  "/ogc/[[...path]]": ["", "/items?limit=99", "/items/{id}"].map((path) => `/ogc/collections/catalog${path}`),
  "/sitemap.xml": ["/sitemap.xml?part=0"],
};

const FOLDERS = Object.keys(import.meta.glob("../../app/**/{route.ts,page.tsx}")).map(
  (file) => file.slice("../../app".length, file.lastIndexOf("/")) || "/",
);

/** Those that have nothing of a dataset, or nothing that a visitor may have. */
const SILENT =
  /^\/(?:api\/(?!v1|3)|datastore|outlines|sitemap|admin|jobs|history|repositories|account|datasets\/new|login|set|no-access|approvals|notifications)/;

it.each(FOLDERS)(
  "%s shows no pending, rejected, taken-down, locked or overridden value",
  async (folder) => {
    const revisions = await db.revision.findMany({ include: { dataset: true } });
    const paths = (REQUESTS[folder] ?? [folder.replace("[id]", "{id}")]).flatMap((path) =>
      revisions.map(({ id, dataset }) => {
        const subject = path.includes("/repositories/") ? dataset.repositoryId : dataset.id;
        return path.replace("{id}", subject).replace("{revisionId}", String(id));
      }),
    );
    expect(paths.filter((path) => path.includes("["))).toEqual([]);

    let everything = "";
    for (const path of new Set(paths)) {
      const reply = await fetch(portal.url + path, { redirect: "manual" });
      const text = JSON.stringify([...reply.headers]) + (await reply.text());
      expect(reply.status, path).toBeLessThan(500);
      expect.soft(text.match(/.{0,80}hush\d.{0,20}/i)?.[0], path).toBeUndefined();
      everything += text;
    }
    if (!SILENT.test(folder)) expect(new Set(everything.match(/Shown\d/g)).size).toBe(4);
  },
  120_000,
);

it("finds none of them by a search either", async () => {
  const matched = async (constraint: string) => {
    const reply = await fetch(
      `${portal.url}/csw?${new URLSearchParams({ request: "GetRecords", constraint })}`,
    );
    return /Matched="(\d+)"/.exec(await reply.text())?.[1];
  };
  const words = Array.from({ length: 9 }, (_, index) => `AnyText like 'hush${index + 1}'`);
  expect(await matched(`AnyText like '%hush_%' or ${words.join(" or ")}`)).toBe("0");
  expect(await matched("AnyText like '%shown_%'")).toBe("12");
});
