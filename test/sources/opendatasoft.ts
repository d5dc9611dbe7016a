import { type MockProtocol, type MockRecord, notFound } from "./source";

const DATASETS = "/api/explore/v2.1/catalog/datasets";
const EXPORT = "/api/explore/v2.1/catalog/exports/json";
const DATES = ["modified", "metadata_processed", "data_processed"];

/** It has no table, so harvesting it starts no table import. */
export function odsDataset({ id, title, modified }: MockRecord) {
  const changed = modified.replace("Z", "+00:00");
  return {
    visibility: "domain",
    dataset_id: `dataset-${id}`,
    dataset_uid: id,
    has_records: false,
    data_visible: true,
    features: [],
    fields: [],
    attachments: [
      { id: "method_pdf", title: "Method.pdf", mimetype: "application/pdf", url: "odsfile://Method.pdf" },
      { id: "counts_zip", title: "Counts.zip", mimetype: "application/zip", url: "odsfile://Counts.zip" },
    ],
    alternative_exports: [],
    metas: {
      dcat: {
        created: "2021-03-01",
        creator: "Mobility unit",
        accrualperiodicity: "Monthly",
        temporal: null,
      },
      default: {
        title,
        description: "<p>Counts are taken at fixed points, and are checked before each release.</p>",
        theme: ["Transport"],
        keyword: ["counts", "streets"],
        license: "Open Database License (ODbL)",
        license_url: "http://opendatacommons.org/licenses/odbl/",
        language: "en",
        metadata_languages: ["en"],
        timezone: null,
        // The publisher has not asked for it to follow changes.
        modified: "2021-03-01T09:00:00+00:00",
        modified_updates_on_metadata_change: false,
        modified_updates_on_data_change: false,
        data_processed: "2021-03-01T09:05:00+00:00",
        metadata_processed: changed,
        geographic_reference: ["world"],
        territory: ["Riverside"],
        publisher: "City of Riverside",
        references: null,
        records_count: 0,
        attributions: null,
        source_domain: null,
        source_domain_address: null,
        source_dataset: null,
        federated: false,
      },
    },
  };
}

/** Knows only the earliest dates wanted. Of a record's dates, only `metadata_processed` ever moves. */
function readWhere(where: string): { from: string } | undefined {
  let from = "";
  for (const clause of where.split(" or ").filter(Boolean)) {
    const [, field = "", time = ""] = /^(\w+) >= date'(.{19})Z'$/.exec(clause) ?? [];
    if (!DATES.includes(field)) return undefined;
    if (field === "metadata_processed") from = time;
  }
  return { from };
}

export default {
  path: "",
  handler: (catalog) => (url, response) => {
    if (url.pathname === "/") return '<html ng-app="ods.frontend"><title>Riverside Open Data</title></html>';
    if (![DATASETS, EXPORT].includes(url.pathname)) return notFound(response);
    const refuse = (error_code: string, message: string) => (
      (response.statusCode = 400),
      { error_code, message }
    );

    const query = url.searchParams;
    const [limit, offset] = [Number(query.get("limit") ?? 10), Number(query.get("offset") ?? 0)];
    if (limit > 100) return refuse("InvalidRESTParameterError", "The limit must be at most 100.");
    if (offset + limit >= Math.min(catalog.searchWindow, 10_000))
      return refuse("InvalidRESTParameterError", "The sum of offset and limit is too large.");
    const range = readWhere(query.get("where") ?? "");
    if (!range) return refuse("ODSQLError", "ODSQL query is malformed.");

    let matches = query.has("where")
      ? catalog.records.filter(({ modified }) => modified >= range.from)
      : catalog.records;
    if (url.pathname === EXPORT) return catalog.send(matches).map(odsDataset);
    if (query.get("order_by") !== "dataset_id") matches = matches.toReversed();
    const listed = catalog.send(matches.slice(offset, offset + Math.min(limit, catalog.pageSize)));
    return { total_count: matches.length, results: listed.map(odsDataset) };
  },
} satisfies MockProtocol;
