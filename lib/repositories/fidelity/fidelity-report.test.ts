import { describe, expect, test } from "vitest";
import { type FidelityReport, goesNowhere, Output } from "@/lib/model/repository/fidelity";
import { ckanPackage } from "@/test/sources/ckan";
import { hydraFeed } from "@/test/sources/dcat";
import { RICH_DATASET, RICH_SERIES, RICH_SERVICE } from "@/test/sources/rich-iso";
import { type MockProtocol, type MockRecord } from "@/test/sources/source";
import { indexPage } from "@/test/sources/waf";
import { api, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { scenario } from "@/test/support/scenario";

useDatabase();

async function reportOn({ repositoryId }, query = "") {
  const reply = await api(await createCaller("admin"), `GET /repositories/${repositoryId}/fidelity${query}`);
  expect(reply.status).toBe(200);
  const report: FidelityReport = reply.body;
  const row = (name: string) => report.properties.find(({ property }) => property === name)!;
  const outputsWith = (name: string, finding: "found" | "unclear") =>
    Output.options.filter((output) => row(name).outputs[output][finding] === row(name).values);
  return {
    ...report,
    row,
    foundIn: (name: string) => outputsWith(name, "found"),
    unclearIn: (name: string) => outputsWith(name, "unclear"),
    lost: report.properties.filter(goesNowhere).map(({ property }) => property),
  };
}

async function harvested(...parameters: Parameters<typeof scenario>) {
  const made = await scenario(...parameters);
  await made.harvest();
  return made;
}

/** A CKAN portal whose packages have some more fields. */
const ckanWith = (fields: (record: MockRecord, index: number) => object): MockProtocol => ({
  path: "",
  handler: (catalog) => (url) => {
    const after = /\bid:\{"(.*?)" TO \*\]/.exec(url.searchParams.get("fq") ?? "")?.[1] ?? "";
    const results = catalog.records
      .map((record, index) => ({ ...ckanPackage(record), ...fields(record, index) }))
      .filter(({ id }) => id > after);
    return { success: true, result: { count: results.length, results } };
  },
});

describe("a JSON source", () => {
  test("counts the records that have each property, and names the outputs that hold it", async () => {
    const source = ckanWith((_, index) => ({ version: index < 2 ? "second edition" : null }));
    const report = await reportOn(await harvested({ count: 7 }, {}, source));

    expect(report).toMatchObject({ datasets: 7, examined: 7, hasMore: false });
    expect(report.row("version")).toMatchObject({ records: 2, values: 2 });
    expect(report.row("resources / url")).toMatchObject({ records: 7, values: 21 });
    expect(report.row("resources / hash")).toBeUndefined();
    for (const name of [
      "title",
      "notes",
      "resources / url",
      "extras / spatial",
      "extras / temporal_start",
      "license_url",
    ])
      expect(report.foundIn(name), name).toEqual(Output.options);
    expect(report.foundIn("extras / method")).not.toContain("dublinCore");
    expect(report.foundIn("extras / method")).toEqual(expect.arrayContaining(["dcatAp", "dcatUs1", "ckan"]));
    expect(report.lost).toEqual(expect.arrayContaining(["creator_user_id", "organization / description"]));
    expect(report.properties.slice(0, report.lost.length).every(goesNowhere)).toBe(true);
  });

  test("takes no match for proof that may be chance", async () => {
    const source = ckanWith(() => ({
      organization: { title: "Office", is_frozen: false, rank: 0, mood: "active", region: "en" },
      extras: [
        { key: "frequency", value: "annual" },
        { key: "language", value: "en" },
        { key: "stations", value: "7" },
      ],
    }));
    const report = await reportOn(await harvested({ count: 2 }, {}, source));

    for (const name of ["is_frozen", "rank", "mood", "region"]) {
      expect(report.foundIn(`organization / ${name}`), name).toEqual([]);
      expect(report.unclearIn(`organization / ${name}`), name).toContain("ckan");
    }
    // These are as short, but keep their names or their code list.
    expect(report.foundIn("extras / stations")).toEqual(
      expect.arrayContaining(["dcatAp", "dcatUs1", "ckan"]),
    );
    expect(report.foundIn("extras / language")).toEqual(Output.options);
    // Dublin Core has no frequency, and each package has the tag "annual".
    expect(report.foundIn("extras / frequency")).toContain("dcatUs1");
    expect(report.unclearIn("extras / frequency")).toContain("dublinCore");
  });

  test("lists a thousand properties at most, and says so", async () => {
    const visitors = Object.fromEntries(Array.from({ length: 1200 }, (_, index) => [`n${index}`, "x"]));
    const report = await reportOn(
      await harvested(
        { count: 1 },
        {},
        ckanWith(() => ({ visitors })),
      ),
    );
    expect([report.properties.length, report.hasMore]).toEqual([1000, true]);
  });
});

test("an RDF source's properties go by their usual names", async () => {
  const report = await reportOn(await harvested({ count: 3 }, { protocol: "dcat" }, hydraFeed));
  expect(report.foundIn("dct:title")).toEqual(Output.options);
  expect(report.foundIn("dcat:contactPoint / vcard:hasEmail")).toContain("dcatUs1");
  expect(report.foundIn("dcat:contactPoint / vcard:hasEmail")).not.toContain("dataCite");
  expect(report.properties.filter(({ outputs, values }) => outputs.dcatAp.found < values)).toEqual([]);
});

test("an ISO source's codes, boxes and links to other records are recognised", async () => {
  const files = { "dataset.xml": RICH_DATASET, "series.xml": RICH_SERIES, "service.xml": RICH_SERVICE };
  const folder: MockProtocol = {
    path: "/",
    handler: () => (url) =>
      files[url.pathname.slice(1)] ?? indexPage(Object.keys(files).map((name) => [name])),
  };
  const report = await reportOn(await harvested({}, { protocol: "waf" }, folder));

  expect(report.row("identificationInfo / citation / title").records).toBe(3);
  expect(report.row("parentIdentifier").records).toBe(1);
  expect(report.foundIn("language")).toEqual(Output.options);
  expect(report.foundIn("parentIdentifier")).toEqual(Output.options);
  expect(report.foundIn("referenceSystemInfo / referenceSystemIdentifier / code")).toContain("dcatAp");
  expect(report.foundIn("identificationInfo / extent / geographicElement / westBoundLongitude")).toEqual(
    expect.arrayContaining(["dcatAp", "dublinCore", "dataCite"]),
  );
  expect(report.foundIn("dataQualityInfo / lineage / statement")).toContain("dataCite");
  expect(report.foundIn("dataQualityInfo / lineage / statement")).not.toContain("ogcRecords");
});

test("an ISO record goes out whole over CSW, and there alone", async () => {
  const report = await reportOn(await harvested({ count: 2 }, { protocol: "csw" }));
  expect(report.foundIn("contact / contactInfo / address / city")).toEqual(["iso"]);
  expect(report.lost).toEqual([]);
});

test("a layer's name, which goes out inside a title, is not said to be lost", async () => {
  const report = await reportOn(await harvested({ count: 2 }, { protocol: "ows" }));
  expect(report.unclearIn("Offer / Layer / Name")).toContain("dcatAp");
  expect(report.lost).toContain("Offer / Layer / Style / Name");
});

test("a sample is spread over the whole repository", async () => {
  const source = ckanWith(({ id }) => ({ [id]: "present" }));
  const made = await harvested({ count: 30 }, {}, source);
  const report = await reportOn(made, "?sample=15");

  expect(report).toMatchObject({ datasets: 30, examined: 15 });
  expect(report.row("title").records).toBe(15);
  const inOrder = (await made.datasets()).sort((a, b) => (a.id < b.id ? -1 : 1));
  expect(inOrder.map(({ remoteId }) => report.row(remoteId)?.records ?? 0).join("")).toBe("01".repeat(15));
  const tooMany = await api(
    await createCaller("admin"),
    `GET /repositories/${made.repositoryId}/fidelity?sample=2001`,
  );
  expect(tooMany.status).toBe(400);
});

test("only what is public counts, as it is published", async () => {
  const admin = await createCaller("admin");
  const source = ckanWith(({ title }) => (title === "Changed" ? { secret_plan: "Not yet approved" } : {}));
  const made = await harvested({ count: 3 }, { review: "all" }, source);
  expect(await reportOn(made)).toMatchObject({ datasets: 0, examined: 0, properties: [] });

  const [first, second] = await made.datasets();
  await api(admin, "POST /datasets/approve", { ids: [first.id, second.id] });
  await api(admin, `PUT /datasets/${first.id}/overrides`, { overrides: { description: "Ours" } });
  for (const { id } of made.source.records) made.source.put({ id, title: "Changed" });
  await made.full();

  const report = await reportOn(made);
  expect(report).toMatchObject({ datasets: 2, examined: 2 });
  expect(report.row("secret_plan")).toBeUndefined();
  expect(report.foundIn("title")).toEqual(Output.options);
  for (const output of Output.options) expect(report.row("notes").outputs[output].found, output).toBe(1);
});
