import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { configure } from "@/lib/config";
import { db } from "@/lib/db";
import { previewSource } from "@/lib/harvest/discovery/preview-source";
import { allHarvesters } from "@/lib/harvesters/registry";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { detectProtocol } from "@/lib/repositories/detection/detect-protocol";
import { type MockSource, mockRecord, startSource } from "./sources/source";
import { useDatabase } from "./support/database";
import { createRepository, harvestNow } from "./support/fixtures";

const COUNT = 25;
const NOTHING = { added: 0, updated: 0, withdrawn: 0, held: 0, failed: 0 };
const harvesters = await allHarvesters();

useDatabase();
beforeAll(() => configure({ HARVEST_RETRIES: "0" }));

test("the contract covers all 23 protocols", () => {
  expect(harvesters.map(({ info }) => info.id).join(" ")).toBe(
    "ckan dcat csw oai-pmh stac sdmx ows ogc-api sensorthings arcgis sparql waf " +
      "schema-org opendatasoft socrata arcgis-portal dataverse invenio datacite thredds erddap pxweb nada",
  );
});

// The tests of one protocol tell one story, in order.
describe.each(harvesters.map((harvester) => [harvester.info.id, harvester] as const))(
  "%s",
  (protocol, harvester) => {
    let source: MockSource;
    let repository: { id: string };

    beforeAll(async () => {
      source = await startSource(protocol, { count: COUNT, pageSize: 10 });
      repository = await createRepository({ protocol, url: source.url });
    });
    afterAll(() => source.close());

    async function expectCatalogToEqualSource() {
      const entries = await db.catalogEntry.findMany({ where: { repositoryId: repository.id, live: true } });
      const datasets = await readPublicDatasets({ keys: entries.map((entry) => entry.datasetKey) });
      const titles = datasets.map(({ document }) => document.title);
      expect(titles.sort()).toEqual(source.records.map(({ title }) => title).sort());
    }

    test("is detected from its URL, pasted with spaces and no scheme", async () => {
      const { candidates } = await detectProtocol(COMMAND_LINE, {
        url: ` ${source.url.replace("http://", "")} `,
      });
      expect(candidates[0]?.protocol).toBe(protocol);

      const preview = await previewSource(COMMAND_LINE, candidates[0]!);
      expect(preview.problem).toBeUndefined();
      expect(preview.datasets).toHaveLength(20);
    });

    test("a first run adds every record, with no options", async () => {
      const job = await harvestNow(repository);
      expect(job).toMatchObject({ status: "succeeded", counts: { ...NOTHING, added: COUNT } });
      await expectCatalogToEqualSource();
    });

    test("names where the source shows a record", async () => {
      const { remoteId } = await db.dataset.findFirstOrThrow({ where: { repositoryId: repository.id } });
      const link = harvester.originalUrl?.(remoteId, {
        url: source.url,
        options: harvester.options.parse({}),
      });
      expect(link).toMatch(/^https?:\/\//);
    });

    test("a second run changes nothing, whether regular or full", async () => {
      expect(await harvestNow(repository)).toMatchObject({ status: "succeeded", counts: NOTHING });
      expect(await harvestNow(repository, { mode: "full" })).toMatchObject({
        status: "succeeded",
        counts: { ...NOTHING, unchanged: COUNT },
      });
    });

    test("a re-import from stored originals changes nothing and contacts nobody", async () => {
      const requests = source.requests.length;
      const job = await harvestNow(repository, { mode: "full", reimport: true });
      expect(job).toMatchObject({ status: "succeeded", counts: { ...NOTHING, unchanged: COUNT } });
      expect(source.requests).toHaveLength(requests);
    });

    test("one edit gives one update", async () => {
      source.put({ id: mockRecord(12).id, title: `Rivers & <lakes> of "Åland"` });
      expect(await harvestNow(repository)).toMatchObject({
        status: "succeeded",
        counts: { ...NOTHING, updated: 1 },
      });
      await expectCatalogToEqualSource();
    });

    test("one removal gives one withdrawal", async () => {
      source.remove(mockRecord(3).id);
      const job = await harvestNow(repository, { mode: "full" });
      expect(job).toMatchObject({ status: "succeeded", counts: { ...NOTHING, withdrawn: 1 } });
      await expectCatalogToEqualSource();
    });

    test("an error in mid-listing withdraws nothing", async () => {
      // So few that no hold would hide a wrong withdrawal.
      source.failFrom(mockRecord(COUNT - 2).id);
      const job = await harvestNow(repository, { mode: "full" });
      expect(job.status).toMatch(/^(partial|failed)$/);
      expect(job.counts).toMatchObject({ added: 0, updated: 0, withdrawn: 0, held: 0 });
      await expectCatalogToEqualSource();

      source.recover();
      expect(await harvestNow(repository, { mode: "full" })).toMatchObject({
        status: "succeeded",
        counts: NOTHING,
      });
    });
  },
);
