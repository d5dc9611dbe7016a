import { servedTable } from "../support/parquet-table";
import { everyone, type AccessCase, type AccessTable } from "./table";

// lib/datastore/query/visibility.test.ts shows that nobody, staff included, can query a table that is not public.
const ofPublicTable = (query?: Record<string, string>): AccessCase => ({
  expect: everyone(),
  prepare: async () => ({ params: { id: (await servedTable({ town: "string" }, [["Leeds"]])).id }, query }),
});

export default {
  "GET /tables/{id}/rows": ofPublicTable(),
  "GET /tables/{id}/download": ofPublicTable(),
  "GET /tables/{id}/summary": ofPublicTable(),
  "GET /tables/{id}/chart": ofPublicTable({ by: "town" }),
} satisfies AccessTable;
