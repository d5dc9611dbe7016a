import { beforeAll, describe, expect, test } from "vitest";
import { configure } from "@/lib/config";
import { db } from "@/lib/db";
import { getJob } from "@/lib/harvest/jobs/get-job";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { TURTLE_PREFIXES } from "../sources/dcat";
import { isoRecord } from "../sources/iso-record";
import { mockRecord } from "../sources/source";
import { indexPage } from "../sources/waf";
import { useDatabase } from "../support/database";
import { createRepository, harvestNow } from "../support/fixtures";
import { serveDocuments } from "../support/serve-in-test";
import { harvesting, PROTOCOLS, rewriting } from "./protocols";

useDatabase();
beforeAll(() => configure({ HARVEST_RETRIES: "0" }));

const ODD = mockRecord(13);

test.each(PROTOCOLS)(
  "$name: a bad byte fails its record alone, by name, and others are still withdrawn",
  async (protocol) => {
    const { source, full } = await harvesting(
      protocol,
      { count: 25 },
      rewriting((text) => text.replaceAll("Caf?", "Caf\xe9")),
    );
    source.put({ id: mockRecord(2).id, title: "Damaged long ago: \ufffd" });
    await full();
    source.put({ id: ODD.id, title: "Caf? tables" });
    source.remove(mockRecord(20).id);

    const job = await full();
    expect(job).toMatchObject({ status: "partial", counts: { unchanged: 23, failed: 1, withdrawn: 1 } });
    const record = { remoteId: expect.stringContaining(ODD.id), title: "Caf\ufffd tables" };
    expect(job.errorGroups).toMatchObject([{ message: expect.stringContaining("bytes"), records: [record] }]);
  },
);

test.each(
  PROTOCOLS.filter(({ id }) => !["waf", "schema-org", "thredds", "sparql", "ows", "arcgis"].includes(id)),
)(
  "$name: a record with no identifier shields only the dataset that went missing with it",
  async (protocol) => {
    let isNameless = false;
    const ownIri = new RegExp(`<https://data.example.org/${ODD.id}> a`);
    const names = new RegExp(
      `(?<=id"?[:=]"|identifier":"|identifier "|identifier>|CharacterString>)(?:oai:example.org:|(?:doi:)?10.5072/)?${ODD.id}(?=["<])|dataset-${ODD.id}`,
      "g",
    );
    const edit = (text: string) => (isNameless ? text.replace(ownIri, "[] a").replace(names, "") : text);
    const { source, full, publicTitles } = await harvesting(protocol, { count: 25 }, rewriting(edit));
    await full();

    isNameless = true;
    expect((await full()).counts).toMatchObject({ failed: 1, withdrawn: 0 });
    source.remove(mockRecord(20).id);
    expect((await full()).counts).toMatchObject({ failed: 1, withdrawn: 1 });
    expect(await publicTitles()).toContain(ODD.title);
  },
);

async function harvestDocuments(
  protocol: string,
  path: string,
  documents: Record<string, unknown>,
  options = {},
) {
  const { url } = await serveDocuments(documents);
  const repository = await createRepository({ protocol, url: url + path, options: JSON.stringify(options) });
  const where = { repositoryId: repository.id, withdrawnAt: null };
  return {
    full: async () => getJob(COMMAND_LINE, await harvestNow(repository, { mode: "full" })),
    reload: () => db.repository.findUniqueOrThrow({ where: { id: repository.id } }),
    titles: async () => {
      const datasets = await db.dataset.findMany({
        where,
        include: { revisions: { orderBy: { id: "asc" } } },
        orderBy: { key: "asc" },
      });
      return datasets.map(({ revisions }) => revisions.at(-1)!.title);
    },
  };
}

const collection = (id: string, title = id) => ({ type: "Collection", id, title });
const catalog = (children: string[]) => ({
  type: "Catalog",
  links: children.map((href) => ({ rel: "child", href })),
});
const each = (names: string[], make: (name: string) => [string, unknown]) =>
  Object.fromEntries(names.map(make));

/** Sources of two parts, as the documents of one part. */
const TREES: [
  protocol: string,
  root: string,
  top: object,
  part: (name: string, ids: string[]) => object,
  index: string,
][] = [
  [
    "waf",
    "/",
    { "/": indexPage([["open/"], ["shut/"]]) },
    (name, ids) => ({
      [`/${name}/`]: indexPage([["deeper/"]]),
      [`/${name}/deeper/`]: indexPage(ids.map((id) => [`${id}.xml`])),
      ...each(ids, (id) => [`/${name}/deeper/${id}.xml`, isoRecord({ ...ODD, id, title: id })]),
    }),
    "/shut/",
  ],
  [
    "arcgis",
    "/rest/services",
    { "/rest/services": { folders: ["open", "shut"] } },
    (name, ids) => ({
      [`/rest/services/${name}`]: {
        services: ids.map((id) => ({ name: `${name}/${id}`, type: "MapServer" })),
      },
      ...each(ids, (id) => [`/rest/services/${name}/${id}/MapServer`, { layers: [] }]),
    }),
    "/rest/services/shut",
  ],
  [
    "stac",
    "/catalog.json",
    { "/catalog.json": catalog(["open.json", "shut.json"]) },
    (name, ids) => ({
      [`/${name}.json`]: catalog(ids.map((id) => `elsewhere/${id}.json`)),
      ...each(ids, (id) => [`/elsewhere/${id}.json`, collection(id)]),
    }),
    "/shut.json",
  ],
  [
    "ogc-api",
    "/collections",
    { "/collections": { collections: ["open", "shut"].map((id) => ({ id, itemType: "record" })) } },
    (name, ids) => ({
      [`/collections/${name}/items`]: {
        features: ids.map((id) => ({ type: "Feature", id, properties: { title: id } })),
      },
    }),
    "/collections/shut/items",
  ],
];

describe.each(TREES)("%s", (protocol, root, top, part, index) => {
  test.each([
    [403, "settings", 0],
    [404, "source", 0],
    [500, "retry", 2],
  ])(
    "a part that answers %i keeps its datasets, and the others can be withdrawn",
    async (status, remedy, failures) => {
      const documents = { ...top, ...part("open", ["a", "b", "c"]), ...part("shut", ["x", "y"]) };
      const { full, titles, reload } = await harvestDocuments(
        protocol,
        root,
        documents,
        protocol === "ogc-api" ? { records: true } : {},
      );
      await full();

      Object.assign(documents, part("open", ["a", "b"]), { [index]: status });
      const job = await full();
      expect(job).toMatchObject({
        status: "partial",
        remedy,
        coverage: "incomplete",
        counts: { withdrawn: 1 },
      });
      expect(job.error).toContain("shut");
      expect(JSON.stringify(job.log)).toContain("2 datasets were not listed, and are kept");
      await full();
      expect([(await titles()).sort(), (await reload()).failures]).toEqual([["a", "b", "x", "y"], failures]);

      Object.assign(documents, part("shut", ["x"]));
      expect(await full()).toMatchObject({ status: "succeeded", counts: { unchanged: 3, withdrawn: 1 } });
    },
  );
});

/** Sources that can give one identifier to several records, as documents for these titles. */
const NAMESAKES: [name: string, protocol: string, root: string, (titles: string[]) => object][] = [
  [
    "a data.json",
    "dcat",
    "/data.json",
    (titles) => ({ "/data.json": { dataset: titles.map((title) => ({ identifier: "1", title })) } }),
  ],
  [
    "an RDF feed",
    "dcat",
    "/",
    (titles) => ({
      "/":
        TURTLE_PREFIXES +
        titles
          .map((title) => `<urn:${title}> a dcat:Dataset; dct:identifier "1"; dct:title "${title}" .`)
          .join(""),
    }),
  ],
  [
    "a web folder",
    "waf",
    "/",
    (titles) => ({
      "/": indexPage(titles.map((title) => [`${title}.xml`])),
      ...each(titles, (title) => [`/${title}.xml`, isoRecord({ ...ODD, title })]),
    }),
  ],
  [
    "a static STAC catalog",
    "stac",
    "/catalog.json",
    (titles) => ({
      "/catalog.json": catalog(titles.map((title) => `${title}.json`)),
      ...each(titles, (title) => [`/${title}.json`, collection("1", title)]),
    }),
  ],
];

test.each(NAMESAKES)(
  "%s: records that share an identifier each keep a page of their own",
  async (_, protocol, root, write) => {
    const documents = { ...write(["Old"]) };
    const { full, titles } = await harvestDocuments(protocol, root, documents);
    const after = async (...listed: string[]) => (
      Object.assign(documents, write(listed)),
      await full(),
      titles()
    );

    await full();
    // Alone, another name is the same dataset renamed.
    expect(await after("North")).toEqual(["North"]);
    expect(await after("South", "North", "West")).toEqual(["North", "West", "South"]);
    expect(await after("West", "South", "North")).toEqual(["North", "West", "South"]);
    expect(await after("South", "West")).toEqual(["West", "South"]);
  },
);

test("a dataset that the release stored under its IRI stays there", async () => {
  const documents = { ...NAMESAKES[1]![3](["North", "South"]) };
  const { full, reload } = await harvestDocuments("dcat", "/", documents);
  await full();
  const { id: repositoryId } = await reload();
  await db.dataset.updateMany({ where: { repositoryId, remoteId: "1" }, data: { remoteId: "urn:North" } });
  await db.ledger.delete({ where: { repositoryId } });
  for (let run = 0; run < 2; run++)
    expect((await full()).counts).toMatchObject({ added: 0, unchanged: 2, withdrawn: 0 });
});

test.each([
  ["ogc-api", "/collections", "/collections/b", 500, /fails when it is asked for/],
  ["stac", "/collections", "/collections/b", 500, /fails when it is asked for/],
  [
    "arcgis",
    "/rest/services",
    "/rest/services/b/MapServer",
    { error: { code: 500, message: "Service b/MapServer not started " } },
    /stopped/,
  ],
])(
  "%s keeps a member that is left out of the list while it is broken",
  async (protocol, root, own, reply, message) => {
    const list = (...ids: string[]) => ({
      [root]: {
        collections: ids.map((id) => collection(id)),
        services: ids.map((name) => ({ name, type: "MapServer" })),
      },
    });
    const documents = {
      ...list(..."abcde"),
      ...each([..."abcde"], (id) => [`/rest/services/${id}/MapServer`, { layers: [] }]),
    };
    const { full } = await harvestDocuments(protocol, root, documents);
    await full();
    Object.assign(documents, list(..."ade"), { [own]: reply });
    const job = await full();
    expect(job.counts).toMatchObject({ failed: 1, withdrawn: 1 });
    expect(job.errorGroups[0]?.message).toMatch(message);
  },
);
