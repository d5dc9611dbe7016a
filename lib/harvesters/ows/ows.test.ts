import { expect, onTestFinished, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { NOT_OFFERED, wfsCapabilities, wmsCapabilities } from "@/test/sources/ows";
import { readSource } from "@/test/support/read-source";
import { serve } from "@/test/support/serve";
import ows from ".";

const named = (...ids: string[]) => ids.map((id) => ({ id, title: id }));
const wcs = (...ids: string[]) =>
  `<Capabilities><Contents>${ids.map((id) => `<CoverageSummary><CoverageId>${id}</CoverageId></CoverageSummary>`).join("")}</Contents></Capabilities>`;

async function start(replies: Record<string, string | number>) {
  const server = await serve(({ searchParams }, response) => {
    const reply = replies[searchParams.get("service")!] ?? NOT_OFFERED;
    return typeof reply === "number" ? response.writeHead(reply).end() : reply;
  });
  onTestFinished(server.close);
  return (context = {}) =>
    readSource(ows, `${server.url}?map=a&SERVICE=WMS&REQUEST=GetMap`, {
      http: createHttpClient({ retries: 0 }),
      ...context,
    });
}

test("a name offered by several services is one dataset, and look-alikes stay apart", async () => {
  const read = await start({
    WMS: wmsCapabilities(named("a:roads", "dem", "wells", "a:soil")),
    WFS: wfsCapabilities(named("a:roads", "a:wells", "b:wells", "b:soil")),
    WCS: wcs("a__dem", "a__soil"),
  });
  const { datasets } = await read();
  expect(
    datasets.map(
      ({ remoteId, document }) => `${remoteId} ${document.distributions.map(({ format }) => format)}`,
    ),
  ).toEqual([
    "a:roads WMS,WFS",
    "dem WMS,WCS",
    "wells WMS",
    "a:soil WMS,WCS",
    "a:wells WFS",
    "b:wells WFS",
    "b:soil WFS",
  ]);
  expect(datasets[0].document).toMatchObject({
    keywords: ["survey", "district", "planning", "features"],
    contacts: [{ name: "District Survey Office", email: "survey@example.org" }],
    license: { title: "CC BY 4.0" },
    distributions: [{ accessUrl: expect.stringMatching(/\?map=a&service=WMS&request=GetCapabilities$/) }, {}],
  });
});

test("a layer inherits its group's box, time and attribution but not its words", async () => {
  const group = `<Title>Group</Title><Abstract>Not passed on</Abstract><Attribution><Title>Met Office of Example</Title></Attribution>
    <BoundingBox CRS="EPSG:4326" minx="50" miny="5" maxx="51" maxy="6"/><Dimension name="time">2001-01-01/2003-01-01/P1Y,2005-01-01</Dimension>`;
  const read = await start({
    WMS: `<WMS_Capabilities><Capability><Layer>${group}<Layer><Name>0</Name><Title/></Layer></Layer></Capability></WMS_Capabilities>`,
  });
  const { datasets, skipped } = await read();
  expect(skipped).toHaveLength(1);
  expect(datasets[0].document).toMatchObject({
    title: "0",
    description: undefined,
    publisher: { name: "Met Office of Example" },
    spatial: { bbox: [5, 50, 6, 51] },
    temporal: { start: "2001-01-01", end: "2005-01-01" },
  });
});

test.each([NOT_OFFERED, 400, 403, "<html>Map viewer</html>", wmsCapabilities([])])(
  "a service that is not offered is no error (%#)",
  async (reply) => {
    const read = await start({ WMS: wmsCapabilities(named("a")), WFS: reply });
    expect(await read()).toMatchObject({
      datasets: { length: 1 },
      end: { coverage: "complete", memory: { WMS: ["a"] } },
    });
  },
);

test("a service that has never worked and fails leaves only the first listing unproven", async () => {
  const read = await start({ WMS: wmsCapabilities(named("a")), WFS: 500 });
  const { end } = await read();
  expect(end?.coverage).toBe("unproven");
  expect((await read({ memory: end?.memory })).end?.coverage).toBe("complete");
});

test("a service that worked and now fails is a gap, and rewrites nothing", async () => {
  const replies = { WMS: wmsCapabilities(named("shared", "map")), WFS: wfsCapabilities(named("ms:shared")) };
  const read = await start(replies);
  const { memory } = (await read()).end!;

  replies.WFS = NOT_OFFERED;
  expect(await read({ memory })).toMatchObject({
    datasets: [{ remoteId: "map" }],
    gaps: [expect.stringContaining("The WFS worked last time")],
    end: { memory },
  });
  Object.assign(replies, { WMS: NOT_OFFERED, WFS: wfsCapabilities(named("ms:shared", "ms:new")) });
  expect(await read({ memory })).toMatchObject({
    datasets: [{ remoteId: "ms:new" }],
    skipped: [
      { remoteId: "shared", stays: true },
      { remoteId: "map", stays: true },
    ],
  });
});

test.each([
  [
    "GeoServer",
    `<ServiceException>Error occurred trying to write out metadata for layer: service:ortho</ServiceException>`,
  ],
  [
    "MapServer",
    `<ServiceException code="Internal" locator="mapserv">Unable to open dem.tif</ServiceException>`,
  ],
])(
  "a service that %s cannot describe is named, and its datasets keep their names when it is back",
  async (_, exception) => {
    const replies = {
      WMS: `<ServiceExceptionReport>${exception}</ServiceExceptionReport>`,
      WFS: wfsCapabilities(named("ms:roads")),
    };
    const read = await start(replies);
    const { gaps, end } = await read();
    expect(gaps).toEqual([expect.stringMatching(/WMS is there.*(ortho|dem\.tif)/)]);

    replies.WMS = wmsCapabilities(named("roads"));
    expect(await read({ memory: end?.memory })).toMatchObject({
      gaps: [],
      datasets: [{ remoteId: "ms:roads" }],
    });
  },
);

test("a source that offers nothing readable is an error, and the likeliest cause is given", async () => {
  expect((await (await start({}))()).error?.message).toContain("No such service");
  expect((await (await start({ WFS: wfsCapabilities(named("a")).slice(0, -9) }))()).error?.message).toContain(
    "cut short",
  );
});

test("a layer has its own reference systems, its keywords' vocabularies and its service", async () => {
  const layer = `<Layer><Name>soil</Name><CRS>EPSG:25832</CRS>
    <KeywordList><Keyword vocabulary="GEMET">soil</Keyword><Keyword>local</Keyword></KeywordList></Layer>`;
  const type = `<FeatureType><Name>wells</Name><DefaultCRS>urn:ogc:def:crs:EPSG::4258</DefaultCRS>
    <OtherCRS>EPSG:3857</OtherCRS>
    <Keywords><Keyword>water</Keyword><Type codeSpace="https://example.org/terms">theme</Type></Keywords></FeatureType>`;
  const read = await start({
    WMS: `<WMS_Capabilities><Service><Title>Maps</Title></Service>
      <Capability><Layer><CRS>EPSG:3857</CRS>${layer}</Layer></Capability></WMS_Capabilities>`,
    WFS: `<WFS_Capabilities><FeatureTypeList>${type}</FeatureTypeList></WFS_Capabilities>`,
  });
  expect((await read()).datasets.map(({ document }) => document)).toMatchObject([
    {
      referenceSystems: ["http://www.opengis.net/def/crs/EPSG/0/25832"],
      concepts: [{ label: "soil", scheme: { title: "GEMET" } }],
      distributions: [
        { service: { title: "Maps", type: "OGC:WMS", endpointUrl: expect.stringMatching(/\?map=a$/) } },
      ],
    },
    {
      referenceSystems: ["http://www.opengis.net/def/crs/EPSG/0/4258"],
      concepts: [{ label: "water", scheme: { url: "https://example.org/terms" } }],
    },
  ]);
});
