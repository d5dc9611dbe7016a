import { copyFileSync, mkdirSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { freePort } from "../support/cli";
import { useDatabase } from "../support/database";
import { harvestUrl } from "./harvest-url";
import { PYTHON } from "./programs";
import { WELLS, workshop } from "./real-server";

useDatabase();
const mapserver = workshop((folder) => ({ MAPSERVER_CONFIG_FILE: `${folder}/mapserver.conf` }));
const port = await freePort();
const endpoint = `http://127.0.0.1:${port}/cgi-bin/mapserv?map=${mapserver.folder}/district.map`;

const mapFile = (requests: string) => `
MAP
  NAME "district"
  EXTENT 0 45 10 55
  PROJECTION "init=epsg:4326" END
  WEB
    METADATA
      "ows_title" "District maps"
      "ows_srs" "EPSG:4326"
      "ows_onlineresource" "http://localhost/unreachable?"
      "ows_contactorganization" "District Survey Office"
      ${requests}
    END
  END
  LAYER
    NAME "wells"
    TYPE POINT
    CONNECTIONTYPE OGR
    CONNECTION "${mapserver.folder}/wells.geojson"
    METADATA
      "ows_title" "Wells"
      "ows_abstract" "Where water is drawn"
      "ows_keywordlist" "water,wells"
    END
  END
  LAYER
    NAME "heights"
    TYPE RASTER
    DATA "${mapserver.folder}/heights.asc"
    PROJECTION "init=epsg:4326" END
    METADATA "ows_title" "Heights" END
  END
END`;

beforeAll(async () => {
  mapserver.write({
    "mapserver.conf": `CONFIG ENV MS_MAP_PATTERN "^${mapserver.folder}/" END END`,
    "district.map": mapFile('"ows_enable_request" "*"'),
    "wells.geojson": WELLS,
    "heights.asc": ["ncols 3", "nrows 1", "xllcorner 4", "yllcorner 49", "cellsize 1", "10 20 30", ""].join(
      "\n",
    ),
  });
  mkdirSync(`${mapserver.folder}/cgi-bin`);
  copyFileSync("/usr/bin/mapserv", `${mapserver.folder}/cgi-bin/mapserv`);
  await mapserver.start(
    PYTHON,
    ["-m", "http.server", "--cgi", "--bind", "127.0.0.1", String(port)],
    endpoint,
  );
});

test("layers that WMS, WFS and WCS share are one dataset each", async () => {
  const { counts, documents, harvest } = await harvestUrl(
    `${endpoint}&SERVICE=WMS&REQUEST=GetCapabilities`,
    "ows",
  );
  expect(counts).toEqual({ added: 3 });
  expect(await documents()).toMatchObject({
    district: { title: "District maps", distributions: [{ format: "WMS" }] },
    wells: {
      title: "Wells",
      description: "Where water is drawn",
      keywords: ["water", "wells"],
      publisher: { name: "District Survey Office" },
      spatial: { bbox: [5, 50, 7, 52] },
      distributions: [{ format: "WMS" }, { format: "WFS" }],
    },
    heights: { title: "Heights", distributions: [{ format: "WMS" }, { format: "WCS" }] },
  });
  expect(await harvest("full")).toEqual({ unchanged: 3 });
});

test("a server with only its WFS turned on is harvested without complaint", async () => {
  mapserver.write({ "district.map": mapFile('"wfs_enable_request" "*"') });
  const { documents } = await harvestUrl(endpoint, "ows");
  expect(await documents()).toEqual({
    "ms:wells": expect.objectContaining({ title: "Wells", spatial: { bbox: [5, 50, 7, 52] } }),
  });
});
