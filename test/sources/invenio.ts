import type { ServerResponse } from "node:http";
import { type MockProtocol, type MockRecord, notFound } from "./source";

export const COMMUNITY = "surveys";
const WINDOW = 10_000;
const FIRST_CREATED = Date.UTC(2023, 0, 1);

const numberOf = (id: string) => Number(/\d*$/.exec(id)?.[0]);
const createdAt = ({ id }: MockRecord) => FIRST_CREATED + numberOf(id) * 600_000;

/** Each edit is a new version, with an id of its own. */
function toRecord(record: MockRecord, origin: string) {
  const number = numberOf(record.id);
  const id = `${number}-${Date.parse(record.modified).toString(36)}`;
  const files = [
    ["readings #1.json", "application/json"],
    ["codebook.pdf", "application/pdf"],
  ].map(([key, mimetype]) => [
    key,
    {
      id: `${id}-${key?.length}`,
      key,
      mimetype,
      size: 20_000 + number,
      checksum: `md5:${String(number).padStart(32, "0")}`,
    },
  ]);
  return {
    id,
    created: new Date(createdAt(record)).toISOString(),
    updated: record.modified,
    revision_id: 3,
    links: { self: `${origin}/api/records/${id}`, self_html: `${origin}/records/${id}` },
    parent: {
      id: record.id,
      pids: { doi: { identifier: `10.5072/concept.${record.id}` } },
      communities: {
        entries: [{ slug: COMMUNITY, metadata: { title: "Surveys" }, access: { visibility: "public" } }],
      },
    },
    pids: { doi: { identifier: `10.5072/version.${id}`, provider: "datacite" } },
    versions: { is_latest: true, index: 1 },
    metadata: {
      resource_type: { id: "dataset", title: { en: "Dataset" } },
      title: record.title,
      description: `<p>Survey ${number}. Readings are taken at fixed stations.</p>`,
      creators: [
        {
          person_or_org: { type: "organizational", name: `Survey team ${number % 40}` },
          affiliations: [{ name: "Institute of Regional Studies" }],
        },
      ],
      publisher: "Example Repository",
      publication_date: "2023-05-04",
      subjects: [{ subject: "survey" }, { subject: `ward ${number % 700}` }],
      languages: [{ id: "eng", title: { en: "English" } }],
      rights: [
        {
          id: "cc-by-4.0",
          title: { en: "Creative Commons Attribution 4.0 International" },
          props: { url: "https://creativecommons.org/licenses/by/4.0/legalcode", scheme: "spdx" },
        },
      ],
    },
    custom_fields: {},
    access: { record: "public", files: "public", embargo: { active: false, reason: null }, status: "open" },
    files: { enabled: true, count: 2, entries: Object.fromEntries(files) },
    // As on a live site, these move while the record does not.
    stats: { all_versions: { unique_views: Date.now() % 1000, data_volume: Math.random() } },
  };
}

function refuse(response: ServerResponse, message: string) {
  response.statusCode = 400;
  return { status: 400, message };
}

function rangeIn(q: string, field: string) {
  const [, low = "*", high = "*"] = new RegExp(`${field}:\\["?([^" ]+)"? TO "?([^" ]+)"?\\]`).exec(q) ?? [];
  return [low === "*" ? -Infinity : Date.parse(low), high === "*" ? Infinity : Date.parse(high)] as const;
}

/** Zenodo refuses a guest's page of more than 25. */
export function invenioSite({ largestPage = Infinity } = {}): MockProtocol {
  return {
    path: "",
    handler: (catalog) => (url, response) => {
      if (["/", `/communities/${COMMUNITY}`].includes(url.pathname))
        return '<!doctype html><meta name="generator" content="InvenioRDM 13.0"><title>Example Repository</title>';
      const number = /^\/api\/records\/(\d+)-/.exec(url.pathname)?.[1];
      const one = number && catalog.records.find(({ id }) => numberOf(id) === Number(number));
      if (one) return toRecord(one, url.origin);
      if (!["/api/records", `/api/communities/${COMMUNITY}/records`].includes(url.pathname))
        return notFound(response);

      const query = url.searchParams;
      const [asked, page] = [Number(query.get("size") ?? 25), Number(query.get("page") ?? 1)];
      if (asked < 1 || asked > largestPage) return refuse(response, "A validation error occurred.");
      const size = Math.min(asked, catalog.pageSize);
      const window = Math.min(WINDOW, catalog.searchWindow);
      if ((page - 1) * size >= window) return refuse(response, "Invalid querystring parameters.");

      const q = query.get("q") ?? "";
      const [[since], [from, until]] = [rangeIn(q, "updated"), rangeIn(q, "created")];
      const parent = /parent\.id:"(.*?)"/.exec(q)?.[1];
      let matches = catalog.records;
      // Records were made in the order of their numbers, so a range of dates is quick to find.
      if (q.includes("created:"))
        matches = matches.slice(firstFrom(matches, from), firstFrom(matches, until + 1));
      if (q.includes("updated:")) matches = matches.filter(({ modified }) => Date.parse(modified) >= since);
      if (parent) matches = matches.filter(({ id }) => id === parent);
      if (query.get("sort") !== "oldest") matches = matches.toReversed();

      const listed = catalog.send(matches.slice((page - 1) * size, Math.min(page * size, window)));
      return {
        hits: { hits: listed.map((record) => toRecord(record, url.origin)), total: matches.length },
        aggregations: {},
        links: { self: url.href },
        sortBy: query.get("sort") ?? "newest",
      };
    },
  };
}

function firstFrom(records: readonly MockRecord[], time: number): number {
  let [low, high] = [0, records.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (createdAt(records[middle]!) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

export default invenioSite();
