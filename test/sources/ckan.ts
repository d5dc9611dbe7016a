import { type MockProtocol, type MockRecord, notFound } from "./source";

type Support = "honoured" | "ignored" | "refused";

/** How far a portal falls short of CKAN. */
export interface CkanQuirks {
  idFilter?: Support;
  sort?: Support;
  dateFilter?: Support;
}

const SENTENCES = [
  "Readings are taken at fixed stations and checked against the previous quarter before release.",
  "Gaps mark the days on which a station was being serviced, and are never filled by estimates.",
  "Boundaries follow the wards as they stood on the first day of the reporting year.",
  "Figures below five are suppressed, so that no household can be identified.",
  "The method changed when the older instruments were retired, and earlier years were restated.",
];
const FORMATS = [
  ["JSON", "application/json"],
  ["PDF", "application/pdf"],
  ["XLSX", "application/vnd.ms-excel"],
] as const;

/** A package of about 4 KB. It has no CSV resource, so harvesting it starts no table import. */
export function ckanPackage({ id, title, modified }: MockRecord) {
  const number = Number(/\d*$/.exec(id)?.[0]);
  const office = number % 40;
  const [west, south] = [(number % 60) / 2 - 10, (number % 30) / 2 + 40];
  const ring = [
    [west, south],
    [west + 1, south],
    [west + 1, south + 1],
    [west, south + 1],
    [west, south],
  ];
  return {
    id,
    name: `dataset-${id}`,
    title,
    notes: `Survey ${number}. ${SENTENCES.map((_, index) => SENTENCES[(number + index) % 5]).join(" ")}`,
    type: "dataset",
    state: "active",
    private: false,
    isopen: true,
    url: null,
    version: "1.0",
    author: `Statistics unit ${office}`,
    author_email: `statistics${office}@example.org`,
    maintainer: "Open data desk",
    maintainer_email: "desk@example.org",
    license_id: "cc-by",
    license_title: "Creative Commons Attribution",
    license_url: "https://creativecommons.org/licenses/by/4.0/",
    metadata_created: "2023-05-04T09:30:00.123456",
    metadata_modified: modified.replace("Z", ""),
    creator_user_id: "5d1f0c52-7c0e-4d0b-9a53-0b6f4f6a2c11",
    owner_org: `office-${office}`,
    num_resources: 3,
    num_tags: 4,
    organization: {
      id: `office-${office}`,
      name: `office-${office}`,
      title: `Regional office ${office}`,
      type: "organization",
      description: "Collects and publishes figures on the region's environment, transport and schools.",
      created: "2019-02-11T08:00:00.000000",
      is_organization: true,
      approval_status: "approved",
      state: "active",
    },
    groups: [{ id: `theme-${number % 12}`, name: `theme-${number % 12}`, title: `Theme ${number % 12}` }],
    tags: ["survey", `topic ${number % 50}`, `ward ${number % 700}`, "annual"].map((name) => ({
      id: `tag-${name}`,
      name,
      display_name: name,
      state: "active",
      vocabulary_id: null,
    })),
    extras: [
      { key: "spatial", value: JSON.stringify({ type: "Polygon", coordinates: [ring] }) },
      { key: "frequency", value: "annual" },
      { key: "temporal_start", value: "2015-01-01" },
      { key: "method", value: "Station readings" },
    ],
    resources: FORMATS.map(([format, mimetype], position) => ({
      id: `${id}-resource-${position}`,
      package_id: id,
      name: `Readings as ${format}`,
      description: SENTENCES[position],
      url: `https://files.example.org/${id}/readings.${format.toLowerCase()}`,
      format,
      mimetype,
      size: 20_000 + number,
      hash: "",
      state: "active",
      position,
      created: "2023-05-04T09:31:00.000000",
      last_modified: "2023-11-20T14:00:00.000000",
      metadata_modified: "2023-11-20T14:00:00.000000",
      cache_url: null,
      cache_last_updated: null,
      mimetype_inner: null,
      resource_type: null,
      url_type: null,
      datastore_active: false,
    })),
    relationships_as_subject: [],
    relationships_as_object: [],
  };
}

export function ckanPortal({
  idFilter = "honoured",
  sort = "honoured",
  dateFilter = "honoured",
}: CkanQuirks = {}): MockProtocol {
  return {
    path: "",
    handler: (catalog) => (url, response) => {
      const parameter = (name: string) => url.searchParams.get(name) ?? undefined;
      if (url.pathname === "/api/3/action/package_show") {
        const record = catalog.find(parameter("id") ?? "");
        response.statusCode = record ? 200 : 404;
        return record
          ? { success: true, result: ckanPackage(record) }
          : { success: false, error: { __type: "Not Found Error", message: "Not found" } };
      }
      if (url.pathname !== "/api/3/action/package_search") return notFound(response);
      const id = /\bid:"(.*?)"/.exec(parameter("fq") ?? "")?.[1];
      const after = /\bid:\{"(.*?)" TO \*\]/.exec(parameter("fq") ?? "")?.[1];
      const since = /metadata_modified:\[(\S+Z) TO \*\]/.exec(parameter("fq") ?? "")?.[1];
      const asked = [
        [after ?? id, idFilter],
        [since, dateFilter],
        [parameter("sort"), sort],
      ];
      if (asked.some(([value, support]) => value && support === "refused")) {
        response.statusCode = 400;
        return { success: false, error: { __type: "Search Query Error", message: "Invalid query" } };
      }

      // A plain page by id copies nothing but itself, so the millionth package is as quick as the first.
      let matches =
        id && idFilter === "honoured"
          ? catalog.records.filter((record) => record.id === id)
          : catalog.records;
      let from = after && idFilter === "honoured" ? catalog.indexAfter(after) : 0;
      if (since && dateFilter === "honoured") {
        const second = since.slice(0, 19);
        [matches, from] = [matches.filter((record, index) => index >= from && record.modified >= second), 0];
      }
      if (sort !== "honoured" || !parameter("sort")) [matches, from] = [matches.slice(from).reverse(), 0];

      const start = from + Number(parameter("start") ?? 0);
      const rows = Math.min(Number(parameter("rows") ?? 10), catalog.pageSize);
      const listed = catalog.send(matches.slice(start, start + rows), { light: parameter("fl") === "id" });
      const results = listed.map((record) =>
        parameter("fl") === "id" ? { id: record.id } : ckanPackage(record),
      );
      return { success: true, result: { count: matches.length - from, results } };
    },
  };
}

export default ckanPortal();
