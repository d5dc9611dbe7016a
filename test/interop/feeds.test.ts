import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { takeDown } from "@/lib/review/take-down";
import { FULL_DATASET } from "../feeds/full-dataset";
import { servePortal } from "../feeds/portal";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";
import type { LoopbackServer } from "../support/serve";

useDatabase();

const PLAIN = 210;
let portal: LoopbackServer;

beforeAll(async () => {
  portal = await servePortal();
  const odd = { title: "Odd \v\0 one", landingPage: "https://example.org/a b{c}%" };
  const plain = Array.from({ length: PLAIN }, (_, index) => ({ title: `Plain ${index}` }));
  const [gone] = await seedDatasets(await createRepository(), [
    { title: "Gone" },
    FULL_DATASET,
    odd,
    ...plain,
  ]);
  await takeDown(COMMAND_LINE, { id: gone!.id, reason: "Personal data", erase: false });
});
afterAll(() => portal.close());

async function run(command: string, ...parameters: string[]) {
  const env = { ...process.env, no_proxy: "127.0.0.1" };
  return (await promisify(execFile)(command, parameters, { env, maxBuffer: 2 ** 26 })).stdout;
}

it("is harvested by HTTP::OAI's oai_pmh, across pages and with deletions", async () => {
  const records = await run(
    "oai_pmh",
    "-X",
    "ListRecords",
    "--metadataPrefix",
    "oai_dc",
    `${portal.url}/oai`,
  );
  expect(records.match(/(?:^|\f)identifier: /g)).toHaveLength(PLAIN + 3);
  expect(records.match(/^status: deleted/gm)).toHaveLength(1);
  expect(records).toContain("Sols et eaux");

  const identifier = /^identifier: (.*)/m.exec(records)![1]!;
  const one = await run(
    "oai_pmh",
    "-X",
    "GetRecord",
    "--metadataPrefix",
    "oai_dc",
    "--identifier",
    identifier,
    `${portal.url}/oai`,
  );
  expect(one).toContain(`identifier: ${identifier}`);
});

const READ_WITH_RDFLIB = `
import json, sys
from rdflib import Graph, Namespace, RDF
from rdflib.compare import isomorphic
DCAT, DCT, HYDRA = map(Namespace, ["http://www.w3.org/ns/dcat#", "http://purl.org/dc/terms/", "http://www.w3.org/ns/hydra/core#"])
graphs = []
for extension, syntax in [("ttl", "turtle"), ("rdf", "xml"), ("jsonld", "json-ld")]:
    graph, url = Graph(), sys.argv[1] + "/catalog." + extension
    while url:
        page = Graph().parse(str(url), format=syntax)
        url = next(page.objects(None, HYDRA.next), None)
        for view in list(page.subjects(HYDRA.totalItems, None)):
            page.remove((view, None, None))
        graph += page
    graphs.append(graph)
print(json.dumps([{
    "datasets": len(set(graph.subjects(RDF.type, DCAT.Dataset))),
    "titles": sorted([title.language, str(title)] for title in graph.objects(None, DCT.title) if title.language),
    "sameAsTurtle": isomorphic(graph, graphs[0]),
} for graph in graphs]))
`;

it("is read by rdflib as one and the same graph in all three syntaxes", async () => {
  const titles = Object.entries(FULL_DATASET.translations).map(([language, { title }]) => [language, title]);
  const read = JSON.parse(await run("/usr/bin/python3", "-c", READ_WITH_RDFLIB, portal.url));
  expect(read).toEqual(Array(3).fill({ datasets: PLAIN + 2, titles, sameAsTurtle: true }));
}, 60_000);

const READ_WITH_OWSLIB = `
import json, sys
from owslib.ogcapi.records import Records
api = Records(sys.argv[1] + "/ogc")
[catalog] = api.records()
ids = []
while page := api.collection_items(catalog, limit=100, offset=len(ids))["features"]:
    ids += [record["id"] for record in page]
[found] = api.collection_items(catalog, q="sols et eaux", bbox=[178, -18, 179, -17], type="dataset")["features"]
print(json.dumps({
    "openapi": api.api()["openapi"],
    "searchable": any(name.endswith("/searchable-catalog") for name in api.conformance()["conformsTo"]),
    "itemType": api.collection(catalog)["itemType"],
    "records": len(set(ids)),
    "title": api.collection_item(catalog, found["id"])["properties"]["title"],
}))
`;

it("is searched and paged through by OWSLib, as OGC API Records", async () => {
  expect(JSON.parse(await run("/usr/bin/python3", "-c", READ_WITH_OWSLIB, portal.url))).toEqual({
    openapi: "3.0.3",
    searchable: true,
    itemType: "record",
    records: PLAIN + 2,
    title: FULL_DATASET.title,
  });
});
