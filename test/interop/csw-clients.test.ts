import Database from "better-sqlite3";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startSource } from "../sources/source";
import { FULL_DATASET } from "../feeds/full-dataset";
import { servePortal } from "../feeds/portal";
import { freePort } from "../support/cli";
import { useDatabase } from "../support/database";
import { createRepository, harvestNow, seedDatasets } from "../support/fixtures";
import type { LoopbackServer } from "../support/serve";
import { pycswConfig, PYTHON, wsgi } from "./programs";
import { workshop } from "./real-server";

useDatabase();
const programs = workshop((folder) => ({ PYCSW_CONFIG: `${folder}/pycsw.cfg`, no_proxy: "127.0.0.1" }));

const CAME_AS_ISO = 23;
const RECORDS = CAME_AS_ISO + 3;
let portal: LoopbackServer;
let csw: string;

beforeAll(async () => {
  portal = await servePortal();
  csw = `${portal.url}/csw`;
  const source = await startSource("csw", { count: CAME_AS_ISO });
  await harvestNow(await createRepository({ url: source.url, protocol: "csw" }));
  await source.close();
  await seedDatasets(await createRepository(), [
    FULL_DATASET,
    { title: "Alps", description: "Peaks", spatial: { bbox: [6, 45, 11, 48] } },
    { title: "Maps", kind: "service", service: { type: "view", endpointUrl: "https://example.org/wms" } },
  ]);
});
afterAll(() => portal.close());

const python = async (script: string) => JSON.parse((await programs.run(PYTHON, ["-c", script, csw])).stdout);

it("is paged through and searched by OWSLib, in both schemas", async () => {
  const read = await python(`
import json, sys
from owslib.csw import CatalogueServiceWeb
from owslib.fes import BBox, PropertyIsLike, SortBy, SortProperty
ISO = "http://www.isotc211.org/2005/gmd"
csw = CatalogueServiceWeb(sys.argv[1])
def everything(**options):
    records, start = {}, 1
    while start:
        csw.getrecords2(startposition=start, esn="full", sortby=SortBy([SortProperty("dc:identifier")]), **options)
        records.update(csw.records)
        start = csw.results["nextrecord"]
    return records
core, iso = everything(), everything(outputschema=ISO)
[found] = everything(constraints=[PropertyIsLike("csw:AnyText", "sols eaux")]).values()
[alps] = everything(constraints=[BBox([46, 7, 47, 8], crs="urn:ogc:def:crs:EPSG::4326")]).values()
csw.getrecordbyid([found.identifier], outputschema=ISO)
print(json.dumps({
    "records": len(core),
    "sameIds": list(core) == list(iso),
    "title": csw.records[found.identifier].identification.title,
    "box": [float(side) for side in (alps.bbox.minx, alps.bbox.miny, alps.bbox.maxx, alps.bbox.maxy)],
}))`);
  expect(read).toEqual({ records: RECORDS, sameIds: true, title: FULL_DATASET.title, box: [6, 45, 11, 48] });
});

it("is counted, listed and filtered by GDAL's driver", async () => {
  const ogrinfo = async (...options: string[]) =>
    (await programs.run("ogrinfo", ["-ro", "-al", `CSW:${csw}`, ...options])).stdout;
  const all = await ogrinfo("-oo", "MAX_RECORDS=10");
  expect(all).toContain(`Feature Count: ${RECORDS}`);
  expect(new Set(all.match(/^ {2}identifier .*/gm)).size).toBe(RECORDS);
  for (const filter of [
    ["-spat", "7", "46", "8", "47"],
    ["-where", "anytext LIKE '%peaks%' AND type = 'dataset'"],
  ])
    expect((await ogrinfo(...filter)).match(/(?<=^ {2}abstract \(String\) = ).*/gm)).toEqual(["Peaks"]);
  expect(
    (await ogrinfo("-oo", "OUTPUT_SCHEMA=gmd")).match(/raw_xml \(String\) = <gmd:MD_Metadata/g),
  ).toHaveLength(RECORDS);
});

it("is harvested by pycsw", async () => {
  const port = await freePort();
  const [url, file] = [`http://127.0.0.1:${port}/`, `${programs.folder}/records.db`];
  programs.write({ "pycsw.cfg": pycswConfig(programs.folder, url, `sqlite:///${file}`, 10) });
  await programs.run("pycsw-admin", ["-c", "setup_db", "-f", "pycsw.cfg"]);
  await programs.start(PYTHON, wsgi("pycsw.wsgi", "application", port), url);

  const harvest = { service: "CSW", version: "2.0.2", request: "Harvest", source: csw };
  const query = new URLSearchParams({ ...harvest, resourcetype: "http://www.opengis.net/cat/csw/2.0.2" });
  // It adds a record of the service itself.
  expect(await (await fetch(`${url}?${query}`)).text()).toContain(`totalInserted>${RECORDS + 1}<`);
  const records = new Database(file);
  const types = records.prepare("SELECT title, type FROM records").raw().all() as [string, string][];
  records.close();
  expect(Object.fromEntries(types)).toMatchObject({ [FULL_DATASET.title]: "dataset", Maps: "service" });
}, 60_000);

it("answers as CSW's own schemas say", async () => {
  const problems = await python(`
import json, os, sys, urllib.request
import pycsw
from lxml import etree
path = os.path.join(os.path.dirname(pycsw.__file__), "core/schemas/ogc/csw/2.0.2/CSW-discovery.xsd")
schema = etree.XMLSchema(etree.parse(path, etree.XMLParser(no_network=True)))
requests = ["GetCapabilities", "DescribeRecord", "GetRecords", "GetRecordById&id=discovery-service"]
requests += ["GetRecords&resultType=results&maxRecords=99&elementSetName=" + name for name in ["brief", "summary", "full"]]
problems = []
for request in requests:
    reply = etree.parse(urllib.request.urlopen(sys.argv[1] + "?request=" + request))
    # Neither INSPIRE's schema nor that of XML Schema is at hand.
    etree.strip_elements(reply, "{*}ExtendedCapabilities")
    schema.validate(reply)
    problems += [request + ": " + error.message for error in schema.error_log]
print(json.dumps(sorted(set(problems))))`);
  expect(problems).toEqual([]);
});
