import { afterAll, beforeAll, expect, test } from "vitest";
import type { Rows } from "@/lib/db";
import { datasetUri } from "@/lib/feeds/identity";
import { isoToDataset } from "@/lib/harvesters/iso/iso-to-dataset";
import oaiPmh from "@/lib/harvesters/oai-pmh";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { overrideFields } from "@/lib/review/override-fields";
import { parseXml } from "@/lib/xml/parse";
import { RICH_DATASET, RICH_SERIES, RICH_SERVICE } from "../sources/rich-iso";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";
import { readSource } from "../support/read-source";
import type { LoopbackServer } from "../support/serve";
import { servePortal } from "./portal";

useDatabase();

const [DATASET, SERIES, SERVICE] = [RICH_DATASET, RICH_SERIES, RICH_SERVICE].map((xml) =>
  normaliseDataset(isoToDataset(parseXml(xml))),
);
const CORES = normaliseDataset({
  title: "Ice cores",
  identifiers: ["doi:10.1234/cores"],
  contributors: [
    { name: "Library", role: "dataCurator", affiliation: "Polar College" },
    { name: "Fund", role: "funder", uri: "https://ror.org/00example" },
  ],
  relations: [{ type: "isDerivedFrom", target: "https://doi.org/10.1234/drill", title: "Drilling log" }],
  temporal: { start: "2001" },
  distributions: [{ title: "Depths", downloadUrl: "https://example.org/get?id=1" }],
});
let portal: LoopbackServer;
let [dataset, series]: Rows.Dataset[] = [];

beforeAll(async () => {
  portal = await servePortal();
  [dataset, series] = await seedDatasets(await createRepository({ name: "Land Office" }), [
    { ...DATASET, remoteId: "parcels-2024" },
    { ...SERIES, remoteId: "parcels" },
    { ...SERVICE, remoteId: "parcel-maps" },
    CORES,
    ...Array.from({ length: 200 }, (_, index) => ({ title: `Bulk ${index}` })),
  ]);
});
afterAll(() => portal.close());

/** What a second portal makes of each dataset, by title. */
async function harvested(options = {}): Promise<Record<string, DatasetDocument>> {
  const { datasets } = await readSource(oaiPmh, `${portal.url}/oai`, { options });
  expect(datasets).toHaveLength(204);
  return Object.fromEntries(datasets.map(({ document }) => [document.title, document]));
}

const pick = (document: DatasetDocument, fields: string) =>
  Object.fromEntries(fields.split(" ").map((field) => [field, document[field]]));

test("a second portal that asks for DataCite gets the datasets as they are here", async () => {
  const copies = await harvested({ metadataPrefix: "oai_datacite" });
  const same =
    "description created issued themes legislation hvdCategories lineage spatial areas temporal periods";
  expect(copies[DATASET.title]).toMatchObject({
    ...pick(DATASET, `${same} keywords license`),
    translations: { en: { title: DATASET.title } },
    publisher: { name: "Land Office", uri: "https://ror.org/00example" },
    creators: [{ name: "Survey lead", uri: DATASET.creators[0].uri, affiliation: "Field Survey" }],
    concepts: expect.arrayContaining([
      expect.objectContaining({ label: "Land cover", uri: DATASET.concepts[0].uri }),
    ]),
    contributors: [{ name: "Map Works" }, { name: "Land Office" }],
    relations: [{ type: "inSeries", target: datasetUri(series.id) }],
    distributions: DATASET.distributions.map(({ title, downloadUrl, accessUrl }) => ({
      title,
      downloadUrl,
      accessUrl,
    })),
  });
  expect(copies[SERIES.title]).toMatchObject({
    kind: "series",
    identifiers: [datasetUri(series.id), "parcels"],
  });
  expect(copies[SERVICE.title]).toMatchObject({
    kind: "service",
    service: { endpointUrl: "https://example.org/wms" },
    relations: [
      { type: "servesDataset", target: datasetUri(dataset.id) },
      { type: "servesDataset", target: "https://registry.example.org/id/0", title: "Hedges" },
    ],
  });
  expect(copies[CORES.title]).toMatchObject(pick(CORES, "contributors relations temporal distributions"));
});

test("what stands in for a mandatory value is not taken for a creator or a date of issue", async () => {
  expect((await harvested())["Bulk 0"]).toMatchObject({
    creators: [],
    issued: undefined,
    relations: undefined,
  });
});

test("Dublin Core gives what it has room for", async () => {
  const copies = await harvested({ metadataPrefix: "oai_dc" });
  expect(copies[DATASET.title]).toMatchObject({
    ...pick(DATASET, "issued legislation hvdCategories lineage spatial temporal periods keywords"),
    contributors: [{ name: "Map Works" }, { name: "Land Office" }],
    relations: [{ type: "relation", target: datasetUri(series.id) }],
  });
  expect([SERIES, SERVICE].map(({ title }) => copies[title].kind)).toEqual(["series", "service"]);
  expect(copies[SERVICE.title].service?.endpointUrl).toBe("https://example.org/wms");
  expect(copies[CORES.title]).toMatchObject({
    temporal: CORES.temporal,
    // Nothing tells a file whose address has no extension from any other link.
    relations: [{ type: "isDerivedFrom" }, { type: "relation", target: CORES.distributions[0].downloadUrl }],
  });
});

test("a list goes on in its format, and a token that names none in Dublin Core", async () => {
  const text = async (query: string) => (await fetch(`${portal.url}/oai?verb=ListRecords&${query}`)).text();
  const token = parseXml(await text("metadataPrefix=oai_datacite")).text("ListRecords/resumptionToken");
  expect((await text(`resumptionToken=${token}`)).match(/<resource /g)).toHaveLength(4);
  const bare = Buffer.from(JSON.stringify({ after: dataset.id })).toString("base64url");
  expect(await text(`resumptionToken=${bare}`)).toContain("<oai_dc:dc ");
  expect(await text("metadataPrefix=marc")).toMatch(/oai_dc.*oai_datacite/);
});

test.each(["oai_dc", "oai_datacite"])("what a curator hides is nowhere in %s", async (prefix) => {
  const hidden = "spatial temporal contributors lineage relations legislation hvdCategories".split(" ");
  const overrides = Object.fromEntries(hidden.map((field) => [field, null]));
  await overrideFields(COMMAND_LINE, { id: dataset.id, overrides });
  const query = `verb=GetRecord&metadataPrefix=${prefix}&identifier=oai:127.0.0.1:${dataset.id}`;
  const record = await (await fetch(`${portal.url}/oai?${query}`)).text();
  expect(record).toContain(DATASET.title);
  expect(record).not.toMatch(RegExp(`Islands|2024-07-01|Map Works|aerial|2023/138|c_ac64a52d|${series.id}`));
});
