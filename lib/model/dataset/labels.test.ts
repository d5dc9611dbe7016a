import { expect, test } from "vitest";
import { formatLabel, licenseLabel } from "./labels";
import { normaliseDataset } from "./normalise";

test.each([
  [{ format: ".csv" }, "CSV"],
  [{ mediaType: "text/csv; charset=utf-8" }, "CSV"],
  [{ format: "http://publications.europa.eu/resource/authority/file-type/GEOJSON" }, "GeoJSON"],
  [{ mediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" }, "XLSX"],
  [{ format: "zip/shp" }, "ZIP/SHP"],
  [{ mediaType: "application/octet-stream" }, undefined],
])("the format %j is called %s", (distribution, label) => {
  expect(formatLabel(distribution)).toBe(label);
});

test.each([
  [{ title: "Namensnennung", url: "https://creativecommons.org/licenses/by/4.0/deed.de" }, "CC BY 4.0"],
  [{ id: "CC-BY-NC-SA-4.0" }, "CC BY-NC-SA 4.0"],
  [{ url: "http://creativecommons.org/publicdomain/zero/1.0/" }, "CC0 1.0"],
  [
    { title: "CC BY 3.0 Australia", url: "https://creativecommons.org/licenses/by/3.0/au/" },
    "CC BY 3.0 Australia",
  ],
  [{ id: "cc-by", title: "Creative Commons Attribution" }, "Creative Commons Attribution"],
])("the licence %j is called %s", (license, label) => {
  expect(licenseLabel(normaliseDataset({ title: "Any", license }))).toBe(label);
});
