import { homedir } from "node:os";
import { beforeAll, expect, test } from "vitest";
import { freePort } from "../support/cli";
import { useDatabase } from "../support/database";
import { harvestUrl } from "./harvest-url";
import { PYTHON, wsgi } from "./programs";
import { WELLS, workshop } from "./real-server";

const INSTALLED = process.env.HARVEST_INTEROP_DIR ?? `${homedir()}/.cache/harvest-manager-interop`;

/** pygeoapi imports three names from Shapely 2, and Debian 12 has Shapely 1.8. */
const SHAPELY_2 = `import json, shapely, shapely.geometry
shapely.Geometry = shapely.GeometryType = shapely.geometry.base.BaseGeometry
shapely.from_geojson = lambda text: shapely.geometry.shape(json.loads(text))`;

useDatabase();
const pygeoapi = workshop((folder) => ({
  PYTHONPATH: `${folder}/python:${INSTALLED}/python`,
  PYGEOAPI_CONFIG: `${folder}/config.yml`,
  PYGEOAPI_OPENAPI: `${folder}/openapi.yml`,
}));
const port = await freePort();
const url = `http://127.0.0.1:${port}`;

const resource = (type: string, title: string, provider: object) => ({
  type,
  title,
  description: `${title} of the district`,
  keywords: ["water"],
  links: [],
  extents: { spatial: { bbox: [0, 45, 10, 55] } },
  providers: [provider],
});

beforeAll(async () => {
  const { folder } = pygeoapi;
  pygeoapi.write({
    "python/sitecustomize.py": SHAPELY_2,
    "files/wells.geojson": WELLS,
    "records.tinydb": {
      _default: Object.fromEntries(WELLS.features.map((feature, index) => [index + 1, feature])),
    },
    // JSON is YAML.
    "config.yml": {
      server: {
        bind: { host: "127.0.0.1", port },
        url,
        mimetype: "application/json",
        encoding: "utf-8",
        languages: ["en-US"],
        map: { url: "", attribution: "" },
        limits: { default_items: 2, max_items: 2 },
      },
      logging: { level: "ERROR" },
      metadata: {
        identification: {
          title: "District API",
          description: "Water",
          keywords: ["water"],
          terms_of_service: "None",
          url,
        },
        license: { name: "CC0", url },
        provider: { name: "District Survey Office", url },
        contact: { name: "Help desk" },
      },
      resources: {
        wells: resource("collection", "Wells", {
          type: "feature",
          name: "GeoJSON",
          data: `${folder}/files/wells.geojson`,
          id_field: "id",
        }),
        catalog: resource("collection", "Records", {
          type: "record",
          name: "TinyDBCatalogue",
          data: `${folder}/records.tinydb`,
          id_field: "id",
          title_field: "title",
        }),
        files: resource("stac-collection", "Files", {
          type: "stac",
          name: "FileSystem",
          data: `${folder}/files`,
          file_types: [".geojson"],
        }),
      },
    },
  });
  await pygeoapi.run(PYTHON, [
    "-c",
    "import pygeoapi; pygeoapi.cli()",
    "openapi",
    "generate",
    "config.yml",
    "--output-file",
    "openapi.yml",
  ]);
  await pygeoapi.start(PYTHON, wsgi("pygeoapi.flask_app", "APP", port), url);
});

const titles = (documents: Record<string, { title: string }>) =>
  Object.values(documents)
    .map(({ title }) => title)
    .sort();

test("its collections are harvested", async () => {
  const { documents, harvest } = await harvestUrl(url, "ogc-api");
  const found = await documents();
  expect(titles(found)).toEqual(["Records", "Wells"]);
  expect(found.wells).toMatchObject({
    description: "Wells of the district",
    keywords: ["water"],
    spatial: { bbox: [0, 45, 10, 55] },
  });
  expect(await harvest("full")).toEqual({ unchanged: 2 });
});

test("its records are harvested across pages, in place of their collection", async () => {
  const { documents } = await harvestUrl(`${url}/collections`, "ogc-api", { records: true });
  expect(titles(await documents())).toEqual(["East well", "North well", "South well", "Wells"]);
});

test("its static STAC catalog gives each item once", async () => {
  const { counts, harvest } = await harvestUrl(`${url}/stac`, "stac", { grain: "items" });
  expect(counts).toEqual({ added: 1 });
  expect(await harvest("full")).toEqual({ unchanged: 1 });
});
