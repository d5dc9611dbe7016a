import { expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { misbehave } from "@/test/sources/misbehave";
import { NOT_OFFERED, tileServer, wmsCapabilities, wmtsCapabilities } from "@/test/sources/ows";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import ows from ".";

const named = (...ids: string[]) => ids.map((id) => ({ id, title: id }));
const answering = (replies: Record<string, string>) => (url: URL) =>
  replies[url.searchParams.get("service")!] ?? NOT_OFFERED;

test("a server with only its file of capabilities is found from its home page, and each layer is a dataset", async () => {
  const source = await misbehave(tileServer, { count: 1 });
  const found = await ows.detect!({ url: new URL(source.origin), http: createHttpClient() });
  expect(found).toMatchObject([{ url: source.url, title: "District tiles" }]);

  const { datasets, end } = await readSource(ows, source.url);
  expect(end).toEqual({ coverage: "complete", memory: { WMTS: ["record-000000"] } });
  expect(datasets[0]?.original).not.toContain("TileMatrixSetLink");
  expect(datasets[0]?.document).toMatchObject({
    title: source.records[0]?.title,
    publisher: { name: "District Survey Office" },
    license: { title: "CC BY 4.0" },
    spatial: { bbox: [5, 50, 6, 51] },
    temporal: { start: "2019", end: "2021" },
    distributions: [{ id: "WMTS:record-000000", accessUrl: source.url, service: { type: "OGC:WMTS" } }],
  });
});

test("a tile's address leads to its service", async () => {
  const path = "/arcgis/rest/services/Roads/MapServer/WMTS";
  const { url } = await serveDocuments({ [path]: wmtsCapabilities(named("roads")) });
  const tile = new URL(`${url}${path}/tile/1.0.0/roads/default/grid/3/2/1.png`);
  expect(await ows.detect!({ url: tile, http: createHttpClient() })).toMatchObject([{ url: url + path }]);
});

test.each([
  ["/wmts", "/", "<html>"],
  ["/tiles", "/tiles/", undefined],
  ["/tiles", "/tiles/1.0.0/roads/default/grid/3/2/1.png", undefined],
])(
  "a file of capabilities in %s is found from %s, and a run asks for it once",
  async (folder, path, page) => {
    const file = `${folder}/1.0.0/WMTSCapabilities.xml`;
    const { url, requests } = await serveDocuments({ [file]: wmtsCapabilities(named("roads")) });
    const found = await ows.detect!({ url: new URL(url + path), page, http: createHttpClient() });
    expect(found).toMatchObject([{ url: url + file }]);

    requests.length = 0;
    expect((await readSource(ows, url + file)).datasets).toHaveLength(1);
    expect(requests).toHaveLength(1);
  },
);

test("a live layer's period has no end, also when it is mapped again from its original", async () => {
  const path = "/1.0.0/WMTSCapabilities.xml";
  const live = wmtsCapabilities(named("rain")).replace("<Value>2021", `<Value>${new Date().toISOString()}`);
  const url = (await serveDocuments({ [path]: live })).url + path;
  const [dataset] = (await readSource(ows, url)).datasets;
  expect(dataset?.document.temporal).toEqual({ start: "2019" });
  const again = ows.toDataset(ows.format!.read(dataset!.original), { url, options: {} }, "rain");
  expect(again).toHaveProperty("temporal", { start: "2019" });
});

test("GeoServer's tiles join the datasets that it had, under the names that those had", async () => {
  const { url } = await serveDocuments({
    "/geoserver/ows": answering({ WMS: wmsCapabilities(named("roads", "a:soil")) }),
    "/geoserver/gwc/service/wmts": wmtsCapabilities(named("a:roads", "a:soil", "a:photo")),
  });
  const read = async (query: string) => {
    const { datasets } = await readSource(ows, `${url}/geoserver/ows${query}`, {
      memory: { WMS: ["roads", "a:soil"] },
    });
    return datasets.map(
      ({ remoteId, document }) => `${remoteId} ${document.distributions.map(({ format }) => format)}`,
    );
  };
  expect(await read("")).toEqual(["roads WMS,WMTS", "a:soil WMS,WMTS", "a:photo WMTS"]);
  // The cache would not keep to that scope.
  expect(await read("?namespace=a")).toEqual(["roads WMS", "a:soil WMS"]);
});

test("a map server may refuse tiles in any words, and a group's Identifier is no name", async () => {
  const { url } = await serveDocuments({
    "/": answering({
      WMS: wmsCapabilities(named("a")).replace("</Title><CRS>", "</Title><Identifier>all</Identifier><CRS>"),
      WMTS: "<ServiceExceptionReport><ServiceException>java.lang.NullPointerException</ServiceException></ServiceExceptionReport>",
    }),
  });
  expect(await readSource(ows, url, { memory: { WMS: ["a"] } })).toMatchObject({
    datasets: [{ remoteId: "a" }],
    gaps: [],
    end: { coverage: "complete" },
  });
});
