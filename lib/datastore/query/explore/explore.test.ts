import { beforeAll, expect, test } from "vitest";
import { api } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { servedTable } from "@/test/support/parquet-table";

useDatabase();

let id: string;
beforeAll(async () => {
  ({ id } = await servedTable(
    {
      n: "integer",
      town: { type: "string", header: "Town" },
      share: "number",
      day: "date",
      born: "date",
      at: "datetime",
      clock: "time",
      year: "year",
      open: "boolean",
      blank: "number",
    },
    `SELECT i - 20, CASE WHEN i % 10 > 0 THEN ['Évry', 'leeds', 'York: Minster'][i % 3 + 1] END, round(i / 100, 2),
       DATE '2023-12-01' + i::INTEGER * 3, DATE '1890-06-01' + i::INTEGER * 400, TIMESTAMP '2024-01-01' + to_hours(i * 5),
       TIME '00:30' + to_hours(i), 1950 + i, i % 2 = 0, NULL FROM range(100) t(i)`,
  ));
});

const get = async (part: string, query: string[][] = []) =>
  api(null, `GET /tables/${id}/${part}?${new URLSearchParams(query)}`);

test("rows are filtered, searched, sorted, chosen and paged", async () => {
  const view = [
    ["filter", "n:gte:70"],
    ["filter", "town:filled"],
    ["q", "EVRY"],
    ["sort", "-share"],
    ["columns", "town,n,open"],
  ];
  const { body, headers } = await get("rows", [...view, ["limit", "1"], ["offset", "1"]]);
  expect(body).toMatchObject({ items: [{ town: "Évry", n: 76, open: true }], total: 3, tableRows: 100 });
  expect(headers.get("access-control-allow-origin")).toBe("*");
  expect((await get("download", view)).text).toBe(
    "Town,n,open\nÉvry,79,false\nÉvry,76,true\nÉvry,73,false\n",
  );
});

test.each([
  ["n:about:3", "A filter is column:operator:value"],
  ["missing:eq:3", 'no column named "missing"'],
  ["share:gt:0,5", "give a number such as 1250.5"],
])("the filter %s is refused", async (filter, cause) => {
  expect((await get("rows", [["filter", filter]])).body).toMatchObject({
    status: 400,
    detail: expect.stringContaining(cause),
  });
});

test("summaries give each column's figures", async () => {
  const { items } = (await get("summary", [["columns", "n,town,blank"]])).body;
  expect(items.map(({ figures }) => figures)).toMatchObject([
    { filled: 100, distinct: 100, min: -20, max: 79, mean: 29.5, distribution: { kind: "ranges" } },
    { filled: 90, empty: 10, distinct: 3, distribution: { kind: "values", omitted: 0 } },
    { filled: 0, min: null, distribution: { groups: [{ label: "(empty)", value: 100 }] } },
  ]);
  expect(items[0].figures.distribution.groups[0]).toEqual({
    label: "-20 to -16",
    value: 5,
    filters: ["n:gte:-20", "n:lt:-15"],
  });
});

test("every group's filters select exactly the rows that it counted", async () => {
  for (const { column, figures } of (await get("summary")).body.items) {
    const { groups } = figures.distribution;
    expect(
      groups.reduce((sum, { value }) => sum + value, 0),
      column,
    ).toBe(100);
    for (const { filters, value } of groups) {
      const { body } = await get("rows", [["columns", "n"], ...filters.map((filter) => ["filter", filter])]);
      expect(body.total, filters.join()).toBe(value);
    }
  }
});

test("a chart measures a column by another", async () => {
  const { body } = await get("chart", [
    ["by", "open"],
    ["measure", "max"],
    ["of", "share"],
    ["filter", "n:lt:0"],
  ]);
  expect(body.groups).toMatchObject([
    { label: "false", value: 0.19 },
    { label: "true", value: 0.18 },
  ]);
  expect(
    (
      await get("chart", [
        ["by", "n"],
        ["measure", "sum"],
        ["of", "town"],
      ])
    ).status,
  ).toBe(400);
});

test("a chart has a bar for the empty cells, beside values or ranges and under any measure", async () => {
  const table = await servedTable(
    { kind: "string", size: "integer", cost: "integer" },
    `SELECT CASE WHEN i >= 181 THEN ['a', '(empty)'][i % 2 + 1] END, CASE WHEN i >= 181 THEN i END, 2
     FROM range(1234) t(i)`,
  );
  for (const by of ["kind", "size"]) {
    for (const [measure, each] of [["count", 1] as const, ["sum&of=cost", 2] as const]) {
      const { groups } = (await api(null, `GET /tables/${table.id}/chart?by=${by}&measure=${measure}`)).body;
      expect(groups.filter(({ empty }) => empty)).toEqual([groups.at(-1)]);
      expect(groups.at(-1)).toMatchObject({ label: "(empty)", value: 181 * each });
      expect(groups.reduce((sum, { value }) => sum + value, 0)).toBe(1234 * each);
    }
  }
});
