import Database from "better-sqlite3";
import { beforeAll, expect, test } from "vitest";
import { isoRecord } from "../sources/iso-record";
import { mockRecord } from "../sources/source";
import { freePort } from "../support/cli";
import { useDatabase } from "../support/database";
import { harvestUrl } from "./harvest-url";
import { pycswConfig, PYTHON, wsgi } from "./programs";
import { workshop } from "./real-server";

useDatabase();
const pycsw = workshop((folder) => ({ PYCSW_CONFIG: `${folder}/pycsw.cfg` }));
const port = await freePort();
const url = `http://127.0.0.1:${port}/`;
const DATASETS = Array.from({ length: 11 }, (_, index) => mockRecord(index));

beforeAll(async () => {
  pycsw.write({
    "pycsw.cfg": pycswConfig(pycsw.folder, url, `sqlite:///${pycsw.folder}/records.db`, 4),
    ...Object.fromEntries(DATASETS.map((record) => [`records/${record.id}.xml`, isoRecord(record)])),
    "records/service.xml": isoRecord({ ...mockRecord(99), title: "Viewer" }).replace(
      'codeListValue="dataset"',
      'codeListValue="service"',
    ),
  });
  await pycsw.run("pycsw-admin", ["-c", "setup_db", "-f", "pycsw.cfg"]);
  await pycsw.run("pycsw-admin", ["-c", "load_records", "-f", "pycsw.cfg", "-p", "records"]);
  await pycsw.start(PYTHON, wsgi("pycsw.wsgi", "application", port), url);
});

function inRepository(statement: string) {
  const records = new Database(`${pycsw.folder}/records.db`);
  records.exec(statement).close();
}

test("its ISO records are harvested whole, across three pages", async () => {
  const { counts, documents, harvest } = await harvestUrl(url, "csw");
  expect(counts).toEqual({ added: 12 });
  const found = await documents();
  expect(DATASETS.map(({ id }) => found[id].title)).toEqual(DATASETS.map(({ title }) => title));
  expect(found["record-000000"]).toMatchObject({
    spatial: { bbox: [5, 50, 6, 51] },
    license: { title: "CC BY 4.0" },
  });
  expect(await harvest("full")).toEqual({ unchanged: 12 });
});

test("its Dublin Core has the same boxes", async () => {
  const { counts, documents } = await harvestUrl(url, "csw", { schema: "dublin-core" });
  expect(counts).toEqual({ added: 12 });
  expect((await documents())["record-000000"]).toMatchObject({
    title: DATASETS[0].title,
    spatial: { bbox: [5, 50, 6, 51] },
  });
});

test("its OAI-PMH is harvested whole, for all its departures from the protocol", async () => {
  const { counts, documents, harvest } = await harvestUrl(`${url}?mode=oaipmh&verb=Identify`, "oai-pmh");
  expect(counts).toEqual({ added: 12 });
  expect(
    Object.values(await documents())
      .map(({ title }) => title)
      .sort(),
  ).toEqual([...DATASETS.map(({ title }) => title), "Viewer"].sort());
  expect(await harvest("full")).toEqual({ unchanged: 12 });
});

test("a regular run finds a changed record, within the filter, and by the total a deletion", async () => {
  const all = await harvestUrl(url, "csw");
  const filtered = await harvestUrl(url, "csw", { filter: "dc:title like 'Bus%' AND dc:type = 'dataset'" });
  const oai = await harvestUrl(`${url}?mode=oaipmh`, "oai-pmh");
  expect(filtered.counts).toEqual({ added: 2 });

  inRepository(`
    UPDATE records SET title = title || ' (revised)', date_modified = '${new Date().toISOString()}',
      date = '${new Date().toISOString()}', xml = replace(xml, title, title || ' (revised)')
    WHERE identifier IN ('record-000000', 'record-000001');
    DELETE FROM records WHERE identifier = 'record-000005'`);
  expect(await all.harvest("regular")).toEqual({ updated: 2, unchanged: 9, withdrawn: 1 });
  expect(await filtered.harvest("regular")).toEqual({ updated: 1 });
  // Its list of headers is faulty, so everything is read.
  expect(await oai.harvest("regular")).toMatchObject({ updated: 2, withdrawn: 1 });
  expect(await all.harvest("full")).toEqual({ unchanged: 11 });
});
