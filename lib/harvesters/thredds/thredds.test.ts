import { expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { misbehave } from "@/test/sources/misbehave";
import standIn, { catalogRef, catalogXml, file } from "@/test/sources/thredds";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import thredds from ".";

const SERVED = `<metadata inherited="true"><serviceName>all</serviceName></metadata>`;
const folder = (name: string, ...children: string[]) =>
  `<dataset name="${name}" ID="${name}">${SERVED}${children.join("")}</dataset>`;
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

/** Each catalog by its path below /thredds/catalog/. A number stands for an error status. */
async function read(catalogs: Record<string, string | number>, options = {}) {
  const documents = Object.entries(catalogs).map(([path, content]) => [
    `/thredds/catalog/${path}`,
    typeof content === "number" ? content : catalogXml(content),
  ]);
  const { url, requests } = await serveDocuments(Object.fromEntries(documents));
  const http = createHttpClient({ retries: 0 });
  const result = await readSource(thredds, `${url}/thredds/catalog/catalog.html`, { options, http });
  const files = result.datasets.map(({ document: { title, distributions } }) => [
    title,
    distributions.map(({ downloadUrl, format, title }) => downloadUrl?.split("/").at(-1) ?? format ?? title),
  ]);
  return { ...result, url, requests, files: Object.fromEntries(files) };
}

const TREE = {
  "catalog.xml": `<dataset name="Sea">${catalogRef("sea/catalog.xml", "Archive")}${catalogRef("https://elsewhere.example/catalog.xml", "Others")}</dataset>`,
  "sea/catalog.xml": folder(
    "Archive",
    catalogRef("tides/catalog.xml", "潮汐"),
    catalogRef("waves/catalog.xml", "waves"),
    catalogRef("../catalog.xml", "Up"),
  ),
  "sea/tides/catalog.xml": folder(
    "tides",
    file("tides/a.nc"),
    file("tides/b.nc"),
    `<dataset name="Latest" urlPath="latest.xml" serviceName="latest"/>`,
  ),
  "sea/waves/catalog.xml": folder("waves", catalogRef("2020/catalog.xml", "2020")),
  "sea/waves/2020/catalog.xml": folder("2020", file("waves/2020/c.nc")),
};

test("a folder of files or of years is one dataset, and its years are not read", async () => {
  const { files, datasets, skipped, requests, end } = await read(TREE);
  expect(files).toEqual({ tides: ["a.nc", "b.nc", "Catalog"], waves: ["Catalog"] });
  expect(datasets[0]?.document.extras).toEqual({ group: "Sea / Archive / 潮汐" });
  expect([requests.length, skipped.length, end]).toEqual([4, 1, { coverage: "complete" }]);
});

test("an option makes each file a dataset", async () => {
  const { files } = await read(TREE, { grain: "files" });
  expect(Object.keys(files)).toEqual(["a.nc", "b.nc", "c.nc"]);
  expect(files["a.nc"]).toEqual(["OPeNDAP", "a.nc", "WMS"]);
});

test.each([500, 403, "<dataset"])(
  "a catalog that answers %j is a gap that covers only what lies below it",
  async (reply) => {
    const { files, end, gaps } = await read({ ...TREE, "sea/waves/catalog.xml": reply });
    expect([Object.keys(files), gaps]).toEqual([["tides"], [expect.stringContaining("waves/catalog.xml")]]);
    expect(end?.gaps?.[0]?.part).toBe(
      "/thredds/catalog/sea/catalog.xml//thredds/catalog/sea/waves/catalog.xml/",
    );
  },
);

test("what a publisher has marked is one dataset, and so is each aggregation under a heading", async () => {
  const marked = `<dataset name="Cruise" harvest="true">${SERVED}<dataset name="Legs">${file("c/1.nc")}</dataset>${catalogRef("more.xml", "More")}</dataset>`;
  const heading = folder(
    "Models",
    `<dataset name="Ice" urlPath="ice/agg"/><dataset name="Wind" urlPath="wind/wind_best.ncd"/>`,
  );
  const { files, gaps } = await read({ "catalog.xml": marked + heading });
  expect([files, gaps]).toEqual([
    {
      Cruise: ["1.nc", "Catalog"],
      Ice: ["OPeNDAP", "agg", "WMS"],
      Wind: ["OPeNDAP", "wind_best.ncd", "WMS"],
    },
    [],
  ]);
});

test("forecast runs and a folder that rolls over give the same documents from day to day", async () => {
  async function documentsOf(day: number) {
    const view = `<dataset name="Best Wind Time Series" urlPath="wind/Best" serviceName="odap"><documentation type="summary">One axis</documentation>
      <metadata inherited="true"><timeCoverage><start>${daysAgo(day + 30)}</start><end>${daysAgo(day - 5)}</end></timeCoverage>
      <geospatialCoverage><northsouth><start>90</start><size>-180</size></northsouth><eastwest><start>0</start><size>359.5</size></eastwest></geospatialCoverage></metadata></dataset>`;
    const { datasets, gaps, url } = await read({
      "catalog.xml": catalogRef("wind/catalog.xml", "Wind") + catalogRef("feed/catalog.xml", "Feed"),
      "wind/catalog.xml": folder("Wind", view, catalogRef(`run-${day}/catalog.xml`, `Run ${day}`)),
      "feed/catalog.xml": folder(
        "Feed",
        ...[0, 1, 2, 3].map((age) => file(`feed/${day + age}.txt`, daysAgo(day + age))),
      ),
    });
    expect(gaps).toEqual([]);
    return JSON.parse(JSON.stringify(datasets.map(({ document }) => document)).replaceAll(url, ""));
  }
  const today = await documentsOf(0);
  expect(today).toMatchObject([
    {
      title: "Wind",
      spatial: { bbox: [-180, -90, 180, 90] },
      distributions: [{ format: "OPeNDAP" }, { title: "Catalog" }],
    },
    { title: "Feed", distributions: [{ accessUrl: "/thredds/catalog/feed/catalog.html" }] },
  ]);
  expect(await documentsOf(1)).toEqual(today);
});

test("a dataset has its own metadata and what passes down, but not what its parent keeps", async () => {
  const { datasets, url } = await read({
    "catalog.xml": `<dataset name="Lakes"><documentation type="summary">Not passed on</documentation>
      <metadata inherited="true"><authority>org.example</authority><dataFormat>NetCDF</dataFormat>
        <documentation type="rights">https://creativecommons.org/licenses/by/4.0/</documentation>
        <publisher><name>Lake Survey</name><contact email="desk@example.org" url="https://example.org"/></publisher></metadata>
      <dataset name="Depths" ID="d" restrictAccess="staff">
        <documentation type="summary">Soundings</documentation><documentation type="history">Gridded</documentation>
        <documentation type="funding">Research Fund</documentation><documentation xlink:href="/guide.pdf" xlink:title="Guide"/>
        <creator><name>Ada Berg</name><contact email="https://example.org/form"/></creator><contributor role="editor">Bo Ek</contributor>
        <keyword vocabulary="GCMD">Bathymetry</keyword><date type="issued">2020-02-03</date><dataSize units="bytes">512</dataSize>
        <variables><variable name="z" vocabulary_name="depth"/></variables>
        <geospatialCoverage><northsouth><start>58.1</start><size>0.2</size></northsouth><eastwest><start>12</start><size>3</size></eastwest><name>Vänern</name></geospatialCoverage>
        <timeCoverage><start>2016-01-01</start><duration>P1Y</duration><resolution>P1D</resolution></timeCoverage>
        <access serviceName="http" urlPath="lakes/depth map.nc"/><access serviceName="iso" urlPath="lakes/d.nc"/>
      </dataset></dataset>`,
  });
  expect(datasets).toMatchObject([{ remoteId: "org.example:d", warnings: [] }]);
  expect(datasets[0]?.document).toMatchObject({
    description: "Soundings",
    keywords: ["Bathymetry", "depth"],
    concepts: [{ label: "Bathymetry", scheme: { title: "GCMD" } }],
    publisher: { name: "Lake Survey", email: "desk@example.org" },
    creators: [{ name: "Ada Berg", email: undefined }],
    contributors: [{ name: "Bo Ek", role: "editor" }],
    license: { url: "https://creativecommons.org/licenses/by/4.0/" },
    accessRights: "restricted",
    issued: "2020-02-03",
    spatial: { bbox: [12, 58.1, 15, 58.3], place: "Vänern" },
    temporal: { start: "2016-01-01", end: "2016-12-31" },
    resolution: { duration: "P1D" },
    lineage: "Gridded",
    relations: [{ type: "isDocumentedBy", target: `${url}/guide.pdf` }, { type: "hasMetadata" }],
    distributions: [
      { downloadUrl: `${url}/thredds/fileServer/lakes/depth%20map.nc`, format: "NetCDF", byteSize: 512 },
    ],
    extras: { funding: "Research Fund", variables: "z" },
  });
});

test("any page leads to the top catalog, and a catalog's page to that one first", async () => {
  const source = await misbehave(standIn, {}, (_query, _usual, _response, { pathname }) =>
    pathname === "/shop/catalog.xml" ? "<catalog><book/></catalog>" : undefined,
  );
  const detect = async (path: string) =>
    (await thredds.detect!({ url: new URL(source.origin + path), http: createHttpClient() })).map(
      ({ url }) => url,
    );
  for (const path of [
    "/",
    "/shop/catalog.xml",
    "/thredds/catalog/catalog.html",
    "/thredds/dodsC/a/2022.nc.html",
  ])
    expect(await detect(path)).toEqual([source.url]);
  expect(await detect("/thredds/catalog/surveys-0.html?dataset=a")).toEqual([
    `${source.origin}/thredds/catalog/surveys-0.xml`,
    source.url,
  ]);
});

test("a top catalog is found with no redirect to it, and under any name that the home page links to", async () => {
  const top = catalogXml(folder("Tides", file("a.nc")));
  const { url } = await serveDocuments({ "/thredds/catalog/catalog.xml": top, "/tds/catalog.xml": top });
  const detect = async (page: string) =>
    (await thredds.detect!({ url: new URL(url), page, http: createHttpClient() })).map(({ url }) => url);
  expect(await detect("<html>")).toEqual([`${url}/thredds/catalog/catalog.xml`]);
  expect((await detect('<a href="tds/catalog.html">'))[0]).toBe(`${url}/tds/catalog.xml`);
  expect((await readSource(thredds, `${url}/thredds`)).datasets).toHaveLength(1);
});

test("a period that ends at the present is open, and no fault", async () => {
  const coverage = "<timeCoverage><start>2001-02-03</start><end>present</end></timeCoverage>";
  const { datasets } = await read({ "catalog.xml": folder("Tides", coverage, file("a.nc")) });
  expect(datasets).toMatchObject([
    { warnings: [], document: { temporal: { start: "2001-02-03", end: undefined } } },
  ]);
});
