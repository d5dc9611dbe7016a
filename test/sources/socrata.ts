import { type MockProtocol, type MockRecord, notFound } from "./source";

const WINDOW = 10_000;
let visits = 0;

/** An upload of shapes. It has no CSV file, so harvesting it starts no table import. */
export function socrataAsset({ id, title, modified }: MockRecord, domain: string) {
  const updatedAt = new Date(modified).toISOString();
  const desk = { id: "desk-0001", user_type: "interactive", display_name: "Open data desk" };
  return {
    resource: {
      name: title,
      id,
      parent_fxf: [] as string[],
      description: "Outlines are traced from aerial photographs, and are checked on the ground each spring.",
      attribution: "Parks department",
      attribution_link: null,
      contact_email: null,
      type: "map",
      updatedAt,
      createdAt: "2019-06-03T08:15:00.000Z",
      metadata_updated_at: updatedAt,
      data_updated_at: null,
      // As on a live portal, these move between any two requests.
      page_views: { page_views_last_week: ++visits, page_views_total_log: Math.log2(visits) },
      download_count: visits,
      columns_name: [],
      columns_field_name: [],
      columns_datatype: [],
      columns_description: [],
      provenance: "official",
      lens_view_type: "geo",
      blob_mime_type: "application/zip; charset=binary",
      hide_from_data_json: false,
      publication_date: "2019-06-04T10:00:00.000Z",
    },
    classification: {
      categories: ["environment"],
      tags: [],
      domain_category: "Parks",
      domain_tags: ["outlines", "survey"],
      domain_metadata: [
        { key: "Publishing_Update-Frequency", value: "Annually" },
        { key: "Publishing_Department", value: "Parks" },
      ],
    },
    metadata: { domain, license: "Creative Commons Attribution 4.0 International" },
    permalink: `https://${domain}/d/${id}`,
    link: `https://${domain}/Parks/Outlines/${id}`,
    owner: desk,
    creator: desk,
  };
}

export default {
  path: "",
  handler: (catalog) => (url, response) => {
    if (url.pathname === "/")
      return "<html><title>Open Data</title><script>var socrata = {};</script></html>";
    if (url.pathname !== "/api/catalog/v1") return notFound(response);
    const refuse = (status: number, error: string) => ((response.statusCode = status), { error });

    const query = url.searchParams;
    const [limit, offset] = [Number(query.get("limit") ?? 100), Number(query.get("offset") ?? 0)];
    const [domain, after] = [query.get("domains"), query.get("scroll_id")];
    if (domain && domain !== url.hostname) return refuse(404, `Domain not found: ${domain}`);
    if (offset + limit > WINDOW) return refuse(400, "The sum of offset and limit cannot exceed 10000.");

    let matches = catalog.records;
    const direction = { "updatedAt ASC": 1, "updatedAt DESC": -1 }[query.get("order") ?? ""];
    if (after === null)
      matches = direction
        ? matches.toSorted((a, b) => direction * (Date.parse(a.modified) - Date.parse(b.modified)))
        : matches.toReversed();
    const from = after === null ? offset : catalog.indexAfter(after);
    const listed = catalog.send(matches.slice(from, from + Math.min(limit, catalog.pageSize)));
    return {
      // With no domain, it searches every portal.
      results: listed.map((record) => socrataAsset(record, domain ?? "data.elsewhere.example")),
      resultSetSize: Math.min(matches.length - (after === null ? 0 : from), WINDOW),
      timings: { serviceMillis: 12, searchMillis: [3, 4] },
    };
  },
} satisfies MockProtocol;
