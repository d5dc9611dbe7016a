import { expect, test } from "vitest";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import arcgis from ".";
import { boxOfExtent } from "./extent";

const ROOT = "/gis/rest/services";
const tokenRequired = { error: { code: 499, message: "Token Required" } };

const directory = () =>
  serveDocuments({
    [ROOT]: { folders: ["Water & soil", "Staff"], services: [{ name: "Print", type: "GPServer" }] },
    [`${ROOT}/Staff`]: tokenRequired,
    [`${ROOT}/Water & soil`]: {
      services: ["MapServer", "FeatureServer"].map((type) => ({ name: "Water & soil/Flood_zones", type })),
    },
    [`${ROOT}/Water & soil/Flood_zones/FeatureServer`]: tokenRequired,
    [`${ROOT}/Water & soil/Flood_zones/MapServer`]: {
      mapName: "Layers",
      serviceDescription: "Flood zones.",
      description: "Flood zones. Drawn in 2020.",
      copyrightText: "County",
      documentInfo: { Title: "Untitled.aprx", Keywords: "flood, risk" },
      timeInfo: { timeExtent: [883785600000, null] },
      supportedExtensions: "KmlServer, WMSServer",
    },
  });

test("a locked folder is a gap, and a locked service fails alone", async () => {
  const { url } = await directory();
  const { datasets, failed, skipped, gaps } = await readSource(arcgis, url + ROOT);

  expect(gaps).toEqual([expect.stringMatching(/Staff.*token/)]);
  expect(failed).toMatchObject([{ remoteId: "Water & soil/Flood_zones/FeatureServer" }]);
  expect(skipped).toMatchObject([{ reason: "A GPServer, not a Feature, Map or Image service" }]);
  expect(datasets[0]!.document).toMatchObject({
    title: "Flood zones",
    description: "Flood zones. Drawn in 2020.",
    keywords: ["flood", "risk"],
    themes: ["Water & soil"],
    rights: "County",
    temporal: { start: "1998-01-03T00:00:00Z", end: undefined },
    distributions: [
      { accessUrl: `${url}${ROOT}/Water%20%26%20soil/Flood_zones/MapServer` },
      { format: "WMS", accessUrl: expect.stringContaining("/gis/services/Water") },
    ],
  });

  const options = { skipFolders: ["staff"] };
  expect((await readSource(arcgis, url + ROOT, { options })).end?.coverage).toBe("complete");
});

test.each(["/Water & soil/", "/Water & soil/Flood_zones/MapServer/0?f=pjson"])(
  "%s gives the same id as the whole directory",
  async (part) => {
    const { url } = await directory();
    const { datasets, end } = await readSource(arcgis, url + ROOT + part);
    expect(datasets.map(({ remoteId }) => remoteId)).toEqual(["Water & soil/Flood_zones/MapServer"]);
    expect(end?.coverage).toBe("complete");
  },
);

test.each([
  // The CN Tower in UTM zone 17 north, and the equator on zone 55's meridian.
  [32617, 630_084, 4_833_438, -79.3871, 43.6426],
  [7855, 500_000, 10_000_000, 147, 0],
  [102100, -10_018_754.17, 5_621_521.49, -90, 45],
  [4283, 150, -30, 150, -30],
])("an extent in system %i is given in degrees", (wkid, x, y, longitude, latitude) => {
  const [west, south] = boxOfExtent({ xmin: x, ymin: y, xmax: x, ymax: y }, { wkid })!;
  expect([west, south]).toEqual([expect.closeTo(longitude, 3), expect.closeTo(latitude, 3)]);
});

test("an extent in an unknown system, or of NaN, is left out", () => {
  expect(boxOfExtent({ xmin: 1, ymin: 2, xmax: 3, ymax: 4 }, { wkid: 102726 })).toBeUndefined();
  expect(boxOfExtent({ xmin: "NaN", ymin: "NaN", xmax: "NaN", ymax: "NaN" }, { wkid: 4326 })).toBeUndefined();
});
