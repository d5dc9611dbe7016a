import { type MockProtocol, type MockRecord, notFound } from "./source";

const numberOf = (id: string) => Number(/\d*$/.exec(id)?.[0]);

/** As generous as some real sites, so that only a test of the rate has to wait. */
const RATE = { calls: 1_000_000, seconds: 10 };

function toTable({ id, title, modified }: MockRecord, root: string, lang: string) {
  const subject = numberOf(id) % 12;
  return {
    id,
    label: title,
    description: "",
    sortCode: "01",
    updated: modified,
    firstPeriod: "2015K2",
    lastPeriod: "2023K4",
    category: "public",
    variableNames: ["region", "sex", "contents", "quarter"],
    discontinued: isDiscontinued(id) || undefined,
    source: "Statistics Example",
    subjectCode: `S${subject}`,
    timeUnit: "Quarterly",
    paths: [
      [
        { id: `S${subject}`, label: `Subject ${subject}`, sortCode: "1" },
        { id: `S${subject}01`, label: `Survey ${subject}`, sortCode: "1" },
      ],
    ],
    links: [
      { rel: "self", hreflang: lang, href: `${root}/tables/${id}?lang=${lang}` },
      { rel: "metadata", hreflang: lang, href: `${root}/tables/${id}/metadata?lang=${lang}` },
      { rel: "data", hreflang: lang, href: `${root}/tables/${id}/data?lang=${lang}&outputFormat=json-stat2` },
    ],
  };
}

const isDiscontinued = (id: string) => id.endsWith("9");

export function pxwebVersion2(rate = RATE): MockProtocol {
  return {
    path: "/api/v2",
    handler: (catalog) => (url, response) => {
      const query = url.searchParams;
      if (url.pathname === "/") return '<!doctype html><title>PxWeb</title><div id="root"></div>';
      if (url.pathname === "/api/v2/config") {
        return {
          apiVersion: "2.2.0",
          languages: [
            { id: "en", label: "English" },
            { id: "sv", label: "Svenska" },
          ],
          defaultLanguage: "en",
          maxDataCells: 150_000,
          maxCallsPerTimeWindow: rate.calls,
          timeWindow: rate.seconds,
          license: "https://creativecommons.org/publicdomain/zero/1.0/",
        };
      }
      const one = catalog.find(/^\/api\/v2\/tables\/([^/]+)\/metadata$/.exec(url.pathname)?.[1] ?? "");
      if (one) {
        const contact = [
          { name: "Statistics desk", mail: "desk@example.org", raw: "Statistics desk#desk@example.org" },
        ];
        const px = {
          tableid: one.id,
          "official-statistics": true,
          updateFrequency: "Quarterly",
          decimals: 0,
        };
        return {
          class: "dataset",
          label: one.title,
          note: ["Small figures are rounded."],
          extension: { px, contact },
        };
      }
      if (url.pathname !== "/api/v2/tables") return notFound(response);

      let matches = catalog.records;
      if (query.get("includeDiscontinued") !== "true")
        matches = matches.filter(({ id }) => !isDiscontinued(id));
      if (query.has("pastDays")) {
        const from = new Date(Date.now() - Number(query.get("pastDays")) * 86_400_000).toISOString();
        matches = matches.filter(({ modified }) => modified >= from);
      }
      const pageSize = Math.min(Number(query.get("pageSize") ?? 20), catalog.pageSize);
      const pageNumber = Number(query.get("pageNumber") ?? 1);
      const totalPages = Math.ceil(matches.length / pageSize);
      if (totalPages > 0 && pageNumber > totalPages) return notFound(response);

      const language = query.get("lang") === "sv" ? "sv" : "en";
      return {
        language,
        tables: catalog
          .send(matches.slice((pageNumber - 1) * pageSize, pageNumber * pageSize))
          .map((record) => toTable(record, `${url.origin}/api/v2`, language)),
        page: { pageNumber, pageSize, totalElements: matches.length, totalPages: totalPages || 1 },
      };
    },
  };
}

const ROOT = "/PXWeb/api/v1/sv";
const PER_FOLDER = 10;

/** One database, with ten tables in each folder. Its only language is not English. */
export function pxwebVersion1(rate = RATE): MockProtocol {
  const folderOf = ({ id }: MockRecord) => `F${Math.floor(numberOf(id) / PER_FOLDER)}`;
  return {
    path: ROOT,
    handler: (catalog) => (url, response) => {
      if (url.pathname === "/")
        return '<!doctype html><title>PxWeb</title><a href="/PXWeb/pxweb/sv/Stat/">Stat</a>';
      if (!`${url.pathname}/`.startsWith(`${ROOT}/`)) return notFound(response);
      if (url.search === "?config")
        return {
          maxValues: 5000,
          maxCells: 100_000,
          maxCalls: rate.calls,
          timeWindow: rate.seconds,
          CORS: true,
        };

      const [database, folder, id] = url.pathname.slice(ROOT.length + 1).split("/");
      const table = catalog.find(id ?? "");
      if (!database) return [{ dbid: "Stat", text: "Statistics Example" }];
      if (database !== "Stat" || (id && !table)) return response.writeHead(400).end("Bad Request");
      if (table) {
        const years = ["2023", "2022", "2021"];
        const variables = [
          { code: "Region", text: "region", values: ["0"], valueTexts: ["Whole country"], elimination: true },
          { code: "Tid", text: "year", values: ["0", "1", "2"], valueTexts: years, time: true },
        ];
        return { title: `${table.title} by region and year`, variables };
      }
      if (!folder) {
        // A database that fails from its first table on cannot show its folders either.
        catalog.send(catalog.records.slice(0, 1), { light: true });
        const folders = [...new Set(catalog.records.map(folderOf))];
        return [
          { id: "H", type: "h", text: "Subjects" },
          ...folders.map((id) => ({ id, type: "l", text: `Subject ${id}` })),
        ];
      }
      return catalog
        .send(catalog.records.filter((record) => folderOf(record) === folder))
        .map(({ id, title, modified }) => ({ id, type: "t", text: title, updated: modified.slice(0, 19) }));
    },
  };
}

export default pxwebVersion2();
