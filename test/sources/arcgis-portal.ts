import { type MockProtocol, type MockRecord, notFound } from "./source";

const PATH = "/portal";
const WINDOW = 10_000;
export const ORGANISATION = "0123456789ABCDEF";
export const GROUP = "5f2b0c7e9d1a4c3b8e6f7a0d1c2b3a49";
let visits = 0;

/** An edit leaves it alone, and it rises with the id. */
const createdOf = ({ id }: MockRecord) => 1_600_000_000_000 + (Number(id.slice(7)) || 0) * 3_600_000;

export function portalItem(record: MockRecord) {
  return {
    id: record.id,
    owner: "gis_office",
    created: createdOf(record),
    modified: Date.parse(record.modified),
    guid: null,
    name: null,
    title: record.title,
    type: "Feature Service",
    typeKeywords: ["ArcGIS Server", "Data", "Feature Access", "Feature Service", "Service"],
    description: "<div>Lines follow the kerb, and are redrawn after each survey.</div>",
    tags: ["streets", "survey"],
    snippet: "The county's street survey.",
    thumbnail: "thumbnail/overview.png",
    documentation: null,
    extent: [
      [-3.4, 55.8],
      [-3, 56],
    ],
    categories: ["/Categories/Transport"],
    spatialReference: "27700",
    accessInformation: "County surveyor",
    licenseInfo: '<p>Use it under <a href="https://creativecommons.org/licenses/by/4.0/">CC BY 4.0</a>.</p>',
    culture: "en-gb",
    properties: null,
    url: `https://gis.example.org/server/rest/services/${record.id}/FeatureServer`,
    access: "public",
    size: -1,
    listed: false,
    numComments: 0,
    numRatings: 0,
    avgRating: 0,
    // As on a live portal, these move between any two requests.
    numViews: ++visits,
    lastViewed: Date.now(),
    scoreCompleteness: 100,
  };
}

/** Dates are compared as text, so a range that is not padded to 19 digits finds nothing. */
function within(q: string, field: string, timeOf: (record: MockRecord) => number) {
  const [range, from = "", to = ""] = new RegExp(`${field}:\\[(\\d+) TO (\\d+)\\]`).exec(q) ?? [];
  const [first, last] = from.length === 19 && to.length === 19 ? [Number(from), Number(to)] : [1, 0];
  return (record: MockRecord) => !range || (timeOf(record) >= first && timeOf(record) <= last);
}

/** Errors come with status 200. */
const failure = (code: number, message: string) => ({ error: { code, message, details: [] } });

export default {
  path: PATH,
  handler: (catalog) => (url, response) => {
    if (["/", PATH, `${PATH}/home/index.html`].includes(url.pathname))
      return "<html><title>County maps</title></html>";
    const [, resource] = url.pathname.split(`${PATH}/sharing/rest/`);
    if (resource === undefined) return notFound(response);
    const query = url.searchParams;
    if (query.get("f") !== "json") return "<html><title>ArcGIS Portal Directory</title></html>";

    if (resource === "portals/self") return { id: ORGANISATION, name: "County maps", isPortal: true };
    if (resource === `community/groups/${GROUP}`) return { id: GROUP, title: "Open data" };
    if (resource.includes("groups/") && resource !== `content/groups/${GROUP}/search`)
      return failure(400, "Group does not exist or is inaccessible.");
    if (!resource.endsWith("search")) return failure(400, "Invalid URL");

    const q = query.get("q") ?? "";
    if (!q && resource === "search") return failure(400, "Unable to perform search.");
    const isCreated = within(q, "created", createdOf);
    const isModified = within(q, "modified", ({ modified }) => Date.parse(modified));
    let matches = q.includes(":[")
      ? catalog.records.filter((record) => isCreated(record) && isModified(record))
      : catalog.records;
    if (query.get("sortField") !== "created") matches = matches.toReversed();

    const total = Math.min(matches.length, WINDOW);
    const [start, num] = [
      Number(query.get("start") ?? 1),
      Math.min(Number(query.get("num") ?? 10), 100, catalog.pageSize),
    ];
    const end = Math.min(start - 1 + num, total);
    const results = catalog.send(matches.slice(start - 1, end)).map(portalItem);
    return { query: q, total, start, num, nextStart: end < total ? end + 1 : -1, results };
  },
} satisfies MockProtocol;
