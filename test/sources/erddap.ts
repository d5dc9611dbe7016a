import type { ServerResponse } from "node:http";
import { ABSTRACT } from "./iso-record";
import { type MockProtocol, type MockRecord, notFound } from "./source";

const ITSELF = {
  id: "allDatasets",
  title: "* The List of All Active Datasets in this ERDDAP *",
  modified: "",
};
const INSTITUTION = "District Survey Office";
const PREFIX = "dataset-";

export const table = (columnNames: string[], rows: unknown[][]) => ({ table: { columnNames, rows } });

export const infoTable = (attributes: Record<string, string>) =>
  table(
    ["Row Type", "Variable Name", "Attribute Name", "Data Type", "Value"],
    [
      ...Object.entries(attributes).map(([name, value]) => ["attribute", "NC_GLOBAL", name, "String", value]),
      ["variable", "time", "", "double", ""],
      [
        "attribute",
        "time",
        "actual_range",
        "double",
        `1.5E9, ${Date.parse(attributes.time_coverage_end ?? "") / 1000}`,
      ],
      ["variable", "temp", "", "float", ""],
      ["attribute", "temp", "standard_name", "String", "air_temperature"],
      ["attribute", "temp", "units", "String", "degree_C"],
    ],
  );

/** `failed` is absent until the first load has ended. */
export function statusPage(
  { isLoading = false, startedAt = "2024-01-01T00:00:00+00:00" },
  failed?: string[],
) {
  const names = failed?.length ? `    ${failed.join(", ")}, (end)\n` : "";
  return `<html><body><pre>Current time is ${new Date().toISOString()}
Startup was at  ${startedAt}
Last major LoadDatasets started 4m 10s ago and ${isLoading ? "is still running." : "finished after 9 seconds."}
${failed ? `n Datasets Failed To Load (in the last major LoadDatasets) = ${failed.length}\n${names}` : ""}Unique users (since startup) n = 3</pre></body></html>`;
}

function refuse(response: ServerResponse, code: number, text: string): ServerResponse {
  return response.writeHead(code).end(`Error {\n    code=${code};\n    message="${text}";\n}\n`);
}

/** A row of the lists, under the names that allDatasets has and those that the paged lists have. */
function cells(root: string, { id, title }: MockRecord): [name: string, heading: string | null, unknown][] {
  const datasetId = id === ITSELF.id ? id : PREFIX + id;
  return [
    ["griddap", "griddap", ""],
    ["tabledap", "tabledap", `${root}/tabledap/${datasetId}`],
    ["wms", "wms", ""],
    ["files", "files", `${root}/files/${datasetId}/`],
    ["accessible", "Accessible", "public"],
    ["title", "Title", title],
    ["summary", "Summary", ABSTRACT],
    ["fgdc", "FGDC", ""],
    ["iso19115", "ISO 19115", `${root}/metadata/iso19115/xml/${datasetId}_iso19115.xml`],
    ["institution", "Institution", INSTITUTION],
    ["datasetID", "Dataset ID", datasetId],
    ["maxTime", null, "2023-12-31T00:00:00Z"],
  ];
}

const byTitle = (a: MockRecord, b: MockRecord) => (a.title.toLowerCase() < b.title.toLowerCase() ? -1 : 1);

export default {
  path: "/erddap",
  handler: (catalog) => (url, response) => {
    const { pathname, searchParams } = url;
    const root = `${url.origin}/erddap`;
    const known = cells(root, ITSELF);
    const list = (records: readonly MockRecord[], columns: number[], naming: 0 | 1) =>
      table(
        columns.map((column) => known[column]![naming]!),
        records.map((record) => {
          const row = cells(root, record);
          return columns.map((column) => row[column]![2]);
        }),
      );

    if (["/", "/erddap", "/erddap/"].includes(pathname))
      return response.writeHead(302, { location: "/erddap/index.html" }).end();
    if (pathname === "/erddap/index.html") return "<html><title>ERDDAP - Home Page</title></html>";
    if (pathname === "/erddap/status.html") return statusPage({}, []);

    if (pathname === "/erddap/tabledap/allDatasets.json") {
      const names = url.search
        ? decodeURIComponent(url.search.slice(1)).split(",")
        : known.map(([name]) => name);
      const columns = names.map((name) => known.findIndex(([each]) => each === name));
      if (columns.includes(-1))
        return refuse(response, 400, "Bad Request: Query error: Unrecognized variable");
      return list([ITSELF, ...catalog.send(catalog.records).toSorted(byTitle)], columns, 0);
    }

    if (/^\/erddap\/(?:info|search)\/index\.json$/.test(pathname)) {
      const [page, size] = [
        Number(searchParams.get("page") ?? 1),
        Number(searchParams.get("itemsPerPage") ?? 1000),
      ];
      const words = searchParams.get("searchFor")?.toLowerCase() ?? "";
      const found = [ITSELF, ...catalog.records].filter(({ title }) => title.toLowerCase().includes(words));
      const records = catalog.send(found.sort(byTitle).slice((page - 1) * size, page * size));
      if (found.length <= (page - 1) * size)
        return refuse(response, 404, "Not Found: Your query produced no matching results.");
      return list(
        records,
        known.flatMap(([, heading], column) => (heading ? column : [])),
        1,
      );
    }

    const [, datasetId, type] = /^\/erddap\/info\/([^/]+)\/index\.(json|html)$/.exec(pathname) ?? [];
    if (!datasetId) return notFound(response);
    const record = catalog.find(datasetId.slice(PREFIX.length));
    if (!record) return refuse(response, 404, `Not Found: Currently unknown datasetID=${datasetId}`);
    if (type === "html") return "<html><title>ERDDAP - Information</title></html>";
    return infoTable({
      cdm_data_type: "TimeSeries",
      Conventions: "COARDS, CF-1.6, ACDD-1.3",
      creator_email: "survey@example.org",
      creator_name: INSTITUTION,
      geospatial_lat_max: "51.0",
      geospatial_lat_min: "50.0",
      geospatial_lon_max: "6.0",
      geospatial_lon_min: "5.0",
      infoUrl: "https://example.org/survey",
      institution: INSTITUTION,
      keywords: "district, Earth Science > Atmosphere > Air Quality, survey",
      keywords_vocabulary: "GCMD Science Keywords",
      license: "CC-BY-4.0",
      sourceUrl: "(local files)",
      summary: ABSTRACT,
      time_coverage_end: "2023-12-31T00:00:00Z",
      time_coverage_start: "2017-07-14T02:40:00Z",
      title: record.title,
    });
  },
} satisfies MockProtocol;
