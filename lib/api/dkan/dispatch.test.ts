import { DuckDBInstance } from "@duckdb/node-api";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import qs from "qs";
import { beforeAll, describe, expect, test } from "vitest";
import { config } from "@/lib/config";
import { parseBracketQuery } from "@/lib/datastore/compat/dkan/parse-sql";
import { createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { servedTable } from "@/test/support/parquet-table";
import { dispatchDkan } from "./dispatch";

useDatabase();

let towns: string, states: string, numbers: string;
beforeAll(async () => {
  ({ id: towns } = await servedTable(
    {
      town: { type: "string", header: "Town name", title: "Town" },
      state: "string",
      people: "integer",
      area: "number",
      founded: { type: "date", format: "%d/%m/%Y" },
    },
    [
      ["Richmond", "VA", 226610, 0.1, "1737-04-01"],
      ["Norfolk", "VA", 238005, 0.2, "1682-08-16"],
      ["100% Élan Park", "MD", 0, 12, null],
      ["annapolis", "MD", 40812, null, "1649-12-20"],
      ["Nowhere", null, null, 1, null],
    ],
  ));
  ({ id: states } = await servedTable({ state: "string", name: "string" }, [
    ["MD", "Maryland"],
    ["VA", "Virginia"],
  ]));
  ({ id: numbers } = await servedTable({ n: "integer" }, "FROM range(3000)"));
});

async function call(path: string, body?: unknown, init: RequestInit = {}) {
  const method = body === undefined ? "GET" : "POST";
  const response = await dispatchDkan(
    new Request(`http://127.0.0.1/api/1/datastore${path}`, { method, body: JSON.stringify(body), ...init }),
  );
  const text = await response.text();
  const isJson = /^application\/json(;|$)/.test(response.headers.get("content-type") ?? "");
  return {
    status: response.status,
    headers: response.headers,
    text,
    body: isJson ? JSON.parse(text) : undefined,
  };
}

/** Asks by POST and by GET, which must agree. */
async function rows(query: object, path = `/query/${towns}`) {
  const asked = { keys: false, ...query };
  const { body } = await call(path, asked);
  expect((await call(`${path}?${qs.stringify(asked)}`)).body.results).toEqual(body.results);
  return body.results ?? body.message;
}

describe("query", () => {
  test("replies with rows of strings, a count, the schema and the query", async () => {
    const { body, headers } = await call(`/query/${towns}?limit=1&offset=3&rowIds=true`);
    expect(body).toMatchObject({
      results: [
        {
          record_number: "4",
          town: "annapolis",
          state: "MD",
          people: "40812",
          area: "",
          founded: "1649-12-20",
        },
      ],
      count: 5,
      schema: {
        [towns]: {
          fields: { record_number: { type: "serial" }, town: { type: "text", description: "Town" } },
          "primary key": ["record_number"],
        },
      },
      query: { limit: 1, offset: 3, keys: true, format: "json", resources: [{ id: towns, alias: "t" }] },
    });
    expect(headers.get("access-control-allow-origin")).toBe("*");
    expect(Object.keys((await call(`/query/${towns}?results=false&schema=0`)).body)).toEqual([
      "count",
      "query",
    ]);
  });

  test("keeps to the row limit, which limit=0 does not lift", async () => {
    expect((await call(`/query/${numbers}`)).body.results).toHaveLength(500);
    expect((await call(`/query/${numbers}?limit=0`)).body).toMatchObject({ results: [], count: 3000 });
    expect((await call(`/query/${numbers}?format=csv`)).text.trimEnd().split("\n")).toHaveLength(501);
  });

  test.each([
    ["state", "=", "va", "Richmond,Norfolk"],
    ["state", "=", "", "Nowhere"],
    ["state", "<>", "VA", "100% Élan Park,annapolis,Nowhere"],
    ["people", "=", 0, "100% Élan Park"],
    ["people", ">", "40811.5", "Richmond,Norfolk,annapolis"],
    ["founded", "between", ["1600-01-01", "1700-01-01"], "Norfolk,annapolis"],
    ["town", "LIKE", "no_f%", "Norfolk"],
    ["town", "contains", "%", "100% Élan Park"],
    ["town", "starts with", "no", "Norfolk,Nowhere"],
    ["town", "in", ["Norfolk", "x' OR 1=1 --"], "Norfolk"],
    ["state", "not in", ["VA", "MD"], "Nowhere"],
    ["town,state", "match", "+md -elan", "annapolis"],
    ["town", "match", "rich* park folk", "Richmond,100% Élan Park"],
    ["record_number", ">=", 5, "Nowhere"],
  ])("%s %s %j", async (property, operator, value, expected) => {
    expect((await rows({ properties: ["town"], conditions: [{ property, operator, value }] })).join()).toBe(
      expected,
    );
  });

  test("reads an operator that is written bare in a query string", async () => {
    const { body } = await call(
      `/query/${towns}?conditions[0][property]=state&conditions[0][value]=VA&conditions[0][operator]==`,
    );
    expect(body.count).toBe(2);
  });

  test("takes long lists in a query string", async () => {
    const value = Array.from({ length: 1200 }, (_, index) => index);
    expect(
      (
        await call(
          `/query/${numbers}?${qs.stringify({ conditions: [{ property: "n", operator: "in", value }] })}`,
        )
      ).body.count,
    ).toBe(1200);
  });

  test("nests groups, and sorts text as a reader would", async () => {
    const both = {
      groupOperator: "and",
      conditions: [
        { property: "state", value: "VA" },
        { property: "area", value: 0.1 },
      ],
    };
    const conditions = [{ groupOperator: "or", conditions: [both, { property: "state", value: "MD" }] }];
    expect(
      await rows({ properties: ["town"], conditions, sorts: [{ property: "town", order: "desc" }] }),
    ).toEqual([["Richmond"], ["annapolis"], ["100% Élan Park"]]);
  });

  test("groups, calculates, and filters and sorts by an alias", async () => {
    const sum = { operator: "sum", operands: ["area"] };
    const properties = [
      "state",
      { alias: "total", expression: sum },
      { alias: "twice", expression: { operator: "*", operands: [{ expression: sum }, 2] } },
    ];
    const query = {
      properties,
      groupings: ["state"],
      sorts: [{ property: "total" }],
      conditions: [{ property: "total", operator: "<>", value: 1 }],
    };
    expect(await rows(query)).toEqual([
      ["VA", "0.3", "0.6"],
      ["MD", "12", "24"],
    ]);
  });

  test("joins", async () => {
    const query = {
      resources: [
        { id: towns, alias: "t" },
        { id: states, alias: "s" },
      ],
      properties: ["town", { resource: "s", property: "name" }],
      joins: [
        {
          resource: "s",
          condition: { resource: "t", property: "state", value: { resource: "s", property: "state" } },
        },
      ],
      offset: 1,
      limit: 2,
    };
    expect(await rows(query, "/query")).toEqual([
      ["Norfolk", "Virginia"],
      ["100% Élan Park", "Maryland"],
    ]);
    expect((await call("/query", query)).body.count).toBe(4);
    expect(await rows({ ...query, joins: [] }, "/query")).toBe('The resource "s" needs a join.');
  });

  const deep = Array.from({ length: 40 }).reduce((inner) => ({ conditions: [inner] }), {
    property: "town",
    value: "x",
  });
  test.each([
    [{ limit: 501 }, "at most 500"],
    [{ limit: "many" }, "Check limit"],
    [{ properties: ['town" FROM x; --'] }, "no column named"],
    [{ properties: ["record_number"] }, "rowIds"],
    [{ properties: ["town"], rowIds: true }, "rowIds cannot"],
    [{ properties: ["town", "state"], groupings: ["state"] }, '"town" must be grouped'],
    [{ resources: [{ id: "x" }] }, "The path names the table"],
    [{ conditions: [{ property: "town", value: "x", operator: "near" }] }, "conditions[0].operator"],
    [{ conditions: [{ property: "town" }] }, "conditions[0].value"],
    [{ conditions: [{ property: "people", value: "lots" }] }, "give a number"],
    [{ conditions: [{ property: "founded", value: "01/04/1737" }] }, "give a date"],
    [{ conditions: [{ property: "people", operator: "between", value: [1] }] }, "two values"],
    [
      { properties: [{ alias: "x", expression: { operator: "sum", operands: ["town"] } }] },
      'holds "Richmond"',
    ],
    [deep, "levels deep"],
  ])("refuses with the cause: %#", async (query, cause) => {
    for (const reply of [
      await call(`/query/${towns}`, query),
      await call(`/query/${towns}?${qs.stringify(query)}`),
    ]) {
      expect(reply.body).toEqual({
        status: 400,
        message: expect.stringContaining(cause),
        timestamp: expect.any(String),
      });
    }
  });

  test("describes itself, and answers a preflight", async () => {
    expect((await call("/query/schema")).body.properties).toHaveProperty("conditions");
    const { status, headers } = await call(`/query/${towns}`, undefined, { method: "OPTIONS" });
    expect([status, headers.get("access-control-allow-headers")]).toEqual([204, "content-type"]);
  });
});

describe("download", () => {
  test("has the original headers, the dictionary's dates and no row cap", async () => {
    const { text, headers } = await call(`/query/${towns}/download?format=csv&limit=1`);
    expect(text).toBe("Town name,state,people,area,founded\nRichmond,VA,226610,0.1,01/04/1737\n");
    expect(headers.get("content-disposition")).toBe('attachment; filename="data.csv"');
    expect((await call(`/query/${numbers}/download?format=csv`)).text.trimEnd().split("\n")).toHaveLength(
      3001,
    );
    expect((await call(`/query/${towns}/download?format=json`)).status).toBe(400);
  });

  test("as Parquet keeps names and types", async () => {
    const query = {
      format: "parquet",
      properties: [{ property: "town", alias: 'a"b' }, "founded"],
      limit: 1,
    };
    const response = await dispatchDkan(
      new Request(`http://127.0.0.1/api/1/datastore/query/${towns}/download?${qs.stringify(query)}`),
    );
    const file = join(config().HARVEST_DATA_DIR, "got.parquet");
    writeFileSync(file, Buffer.from(await response.arrayBuffer()));
    const read = await (
      await (await DuckDBInstance.create()).connect()
    ).runAndReadAll("FROM read_parquet($1)", [file]);
    expect(read.getRowObjectsJson()).toEqual([{ 'a"b': "Richmond", founded: "1737-04-01" }]);
    expect(read.columnTypes().map(String)).toEqual(["VARCHAR", "DATE"]);
  });
});

describe("sql", () => {
  const sql = async (query: string, more = "") =>
    (await call(`/sql?query=${encodeURIComponent(query)}${more}`)).body;

  test("selects, filters, sorts and pages, under the original headers", async () => {
    expect(
      await sql(
        `[SELECT town,people FROM ${towns}][WHERE state = "VA"][ORDER BY people DESC][LIMIT 1 OFFSET 1];`,
      ),
    ).toEqual([{ "Town name": "Richmond", people: "226610" }]);
    expect(await sql(`[SELECT COUNT(*) FROM ${towns}][WHERE people = "0"];`)).toEqual([{ expression: "1" }]);
    expect(await sql(`[SELECT * FROM ${states}][LIMIT 1]`, "&show_db_columns")).toEqual([
      { record_number: "1", state: "MD", name: "Maryland" },
    ]);
    expect(await sql(`[SELECT * FROM ${states}][WHERE name = "]"]`)).toEqual([]);
  });

  test("clamps a limit, and gives every row without one", async () => {
    expect(await sql(`[SELECT * FROM ${numbers}][LIMIT 900];`)).toHaveLength(500);
    expect((await call("/sql", { query: `[SELECT * FROM ${numbers}];` })).body).toHaveLength(3000);
  });

  test("refuses a clause that it cannot read rather than pass over it", async () => {
    expect(await sql(`[SELECT * FROM ${towns}][WHERE people > "1"];`)).toMatchObject({
      status: 400,
      message: expect.stringContaining("[WHERE people >"),
    });
  });

  test("reads back any value", () => {
    const where = fc.array(
      fc.record({
        column: fc.stringMatching(/^[a-z_]{1,5}$/),
        value: fc.string({ unit: fc.constantFrom(" AND ", "]", "[", "=", ";", "é", "a") }),
      }),
      { minLength: 1 },
    );
    const roundTrips = fc.property(where, (tests) => {
      const clause = tests.map(({ column, value }) => `${column} = "${value}"`).join(" AND ");
      expect(parseBracketQuery(`[SELECT * FROM x][WHERE ${clause}][LIMIT 3];`)).toMatchObject({
        where: tests,
        limit: 3,
      });
    });
    fc.assert(roundTrips, { seed: 1 });
  });
});

describe("imports", () => {
  test("anyone may read a table's summary", async () => {
    expect((await call(`/imports/${states}`)).body).toMatchObject({
      numOfColumns: 3,
      numOfRows: 2,
      columns: { name: { type: "text" } },
    });
  });

  test("only a table's staff may list, queue and drop it", async () => {
    const { id } = await servedTable({ n: "integer" }, [[1]]);
    const as = async (role, method) => ({
      method,
      headers: { authorization: `Bearer ${(await createCaller(role)).token}` },
    });
    for (const method of ["GET", "POST", "DELETE"])
      expect((await call("/imports", undefined, { method })).status).toBe(401);
    expect((await call("/imports", undefined, await as("publisher", "GET"))).body).toEqual({});
    expect((await call("/imports", { resource_ids: [id] }, await as("publisher", "POST"))).status).toBe(404);
    expect((await call(`/imports/${id}`, undefined, await as("publisher", "DELETE"))).status).toBe(404);

    expect((await call("/imports", undefined, await as("admin", "GET"))).body[id]).toMatchObject({
      importerStatus: "done",
    });
    expect((await call(`/imports/${id}`, undefined, await as("admin", "DELETE"))).body.identifier).toBe(id);
    expect((await call(`/query/${id}`)).status).toBe(404);
  });
});
