import { type MockProtocol, type MockRecord, notFound } from "./source";

const PATH = "/arcgis/rest/services";
const currentVersion = 11.3;

/** Generated records fall into folders of a hundred. Any other id stays at the top. */
const folderOf = (id: string) => /^(record-\d{4})\d\d$/.exec(id)?.[1] ?? "";

function describe({ title }: MockRecord) {
  const spatialReference = { wkid: 102100, latestWkid: 3857 };
  return {
    currentVersion,
    serviceDescription: `${title}, kept up to date by the county's mapping team. `.repeat(4),
    mapName: "Layers",
    copyrightText: "Example County",
    layers: ["Points", "Lines", "Areas"].map((name, id) => ({ id, name, type: "Feature Layer" })),
    spatialReference,
    fullExtent: { xmin: -13988954, ymin: 5108134, xmax: -12832003, ymax: 5874950, spatialReference },
    documentInfo: { Title: title, Author: "Mapping team", Keywords: "county,planning" },
    capabilities: "Map,Query,Data",
    supportedExtensions: "WMSServer",
  };
}

export default {
  path: PATH,
  handler: (catalog) => (url, response) => {
    if (!url.pathname.startsWith(PATH)) return notFound(response);
    if (!url.searchParams.get("f")?.endsWith("json")) return "<html><title>Services Directory</title></html>";

    const segments = url.pathname
      .slice(PATH.length + 1)
      .split("/")
      .map(decodeURIComponent);
    if (segments.at(-1) === "MapServer") {
      const record = catalog.find(segments.at(-2) ?? "");
      return record ? describe(record) : { error: { code: 500, message: "Service not found", details: [] } };
    }

    const [folder = ""] = segments;
    const first = catalog.indexAfter(folder);
    const nearby = folder ? catalog.records.slice(first, catalog.indexAfter(`${folder}99`)) : catalog.records;
    const services = catalog.send(nearby.filter(({ id }) => folderOf(id) === folder));
    return {
      currentVersion,
      folders: folder ? [] : [...new Set(nearby.map(({ id }) => folderOf(id)))].filter(Boolean),
      services: services.map(({ id }) => ({ name: folder ? `${folder}/${id}` : id, type: "MapServer" })),
    };
  },
} satisfies MockProtocol;
