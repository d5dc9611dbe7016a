import { crc32 } from "node:zlib";
import { type MockProtocol, type MockRecord, notFound } from "./source";

const API = "/index.php/api/catalog/";
const COLLECTION = "households";
let visits = 0;

/** MySQL's numbers come as text. */
function rowOf({ id, title, modified }: MockRecord) {
  return {
    id: String(crc32(id)),
    type: "survey",
    idno: `dataset-${id}`,
    doi: null,
    title,
    nation: "Malawi",
    authoring_entity: "National Statistical Office",
    year_start: "2019",
    year_end: "2020",
    repositoryid: COLLECTION,
    created: "2021-02-08T10:30:00+00:00",
    changed: `${modified.slice(0, 19)}+00:00`,
    varcount: "212",
    // As on a live catalog, these move between any two requests.
    total_views: String(++visits),
    total_downloads: String(visits),
  };
}

export function nadaStudy(record: MockRecord) {
  const row = rowOf(record);
  const study_desc = {
    title_statement: { idno: row.idno, title: row.title },
    authoring_entity: [{ name: "National Statistical Office", affiliation: "Ministry of Finance" }],
    oth_id: [{ name: "", affiliation: "", email: "", role: "" }],
    distribution_statement: { contact: [{ name: "Data desk", email: "desk@example.org", uri: "" }] },
    study_info: {
      keywords: [{ keyword: "Consumption", vocab: "", uri: "" }],
      abstract:
        "Households were visited twice, and were asked what they had eaten and spent in the last week.",
      coll_dates: [{ start: "2019-04-01", end: "2020-03-31", cycle: "" }],
      nation: [{ name: "Malawi", abbreviation: "MWI" }],
      analysis_unit: "Households",
    },
    method: { data_collection: { sampling_procedure: "Villages were drawn first, and then households." } },
    data_access: { dataset_use: { conditions: "For research only." } },
  };
  return { ...row, published: "1", data_access_type: "licensed", metadata: { study_desc } };
}

function resourcesOf(record: MockRecord, origin: string) {
  const url = `${origin}/index.php/catalog/${crc32(record.id)}/download/1/questions.pdf`;
  const dctype = "Document, Questionnaire [doc/qst]";
  return [
    {
      resource_id: "1",
      dctype,
      title: "Questionnaire",
      filename: "questions.pdf",
      dcformat: "application/pdf",
      url,
    },
  ];
}

export default {
  path: "",
  handler: (catalog) => (url, response) => {
    if (url.pathname === "/") return "<html><title>Microdata catalog</title></html>";
    if (!url.pathname.startsWith(API)) return notFound(response);
    const query = url.searchParams;
    const [method = "", argument] = url.pathname.slice(API.length).split("/").map(decodeURIComponent);

    if (method === "search") {
      const limit = Math.min(Number(query.get("ps") ?? 15), catalog.pageSize);
      const offset = (Number(query.get("page") ?? 1) - 1) * limit;
      // Only the order by title is steady, and the order of ids stands in for it.
      let matches = query.get("sort_by") === "title" ? catalog.records : catalog.records.toReversed();
      if (![null, "central", COLLECTION].includes(query.get("repo"))) matches = [];
      const rows = catalog
        .send(matches.slice(offset, offset + limit))
        .map((record) => ({ ...rowOf(record), form_model: "licensed" }));
      return {
        result: { found: String(matches.length), total: String(matches.length), limit, offset, rows },
      };
    }

    const name = method === "resources" ? (argument ?? "") : method;
    const record =
      query.get("id_format") === "id"
        ? catalog.records.find(({ id }) => String(crc32(id)) === name)
        : catalog.find(name.replace("dataset-", ""));
    if (!record || !/^[\w.,~:= -]+$/.test(name)) {
      response.statusCode = 400;
      return { status: "failed", message: "IDNO-NOT-FOUND" };
    }
    catalog.send([record]);
    return method === "resources"
      ? { status: "success", total: 1, resources: resourcesOf(record, url.origin) }
      : { status: "success", dataset: nadaStudy(record) };
  },
} satisfies MockProtocol;
