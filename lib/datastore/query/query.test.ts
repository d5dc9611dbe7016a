import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { parquetTable } from "@/test/support/parquet-table";
import { exportTable } from "./export-table";
import {
  allColumns,
  findColumn,
  ROW_COUNT,
  ROW_NUMBER,
  type Condition,
  type Expression,
  type Query,
} from "./query";
import { readPage, toCells } from "./read-page";

// Random queries, answered once by DuckDB and once by the plain loops below.

type Value = string | number | boolean | null;
type Row = Value[];

const TYPES = { word: "string", count: "integer", size: "number", day: "date", open: "boolean" } as const;
const text = fc.string({ unit: fc.constantFrom(..."aAbBéÉz 1%_\\'\".*[\n"), minLength: 1, maxLength: 3 });
const VALUES: Record<string, fc.Arbitrary<Value>> = {
  string: text,
  integer: fc.integer({ min: -4, max: 4 }),
  // Quarters are exact in binary, so sums do not depend on their order.
  number: fc.integer({ min: -12, max: 12 }).map((quarters) => quarters / 4),
  date: fc.constantFrom("1999-12-31", "2020-02-29", "2020-03-01", "2024-01-05"),
  boolean: fc.boolean(),
};
const row = fc.tuple(...Object.values(TYPES).map((type) => fc.option(VALUES[type], { freq: 5 })));

const fold = (value: string) => value.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const plainOrder = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
const order = (a, b) =>
  typeof a === "string" ? plainOrder(fold(a), fold(b)) || plainOrder(a, b) : plainOrder(a, b);

function like(value: string, pattern: string): boolean {
  if (pattern === "") return value === "";
  if (pattern[0] === "%")
    return like(value, pattern.slice(1)) || (value !== "" && like(value.slice(1), pattern));
  const isEscape = pattern[0] === "\\" && pattern.length > 1;
  const fits = isEscape ? value[0] === pattern[1] : pattern[0] === "_" || value[0] === pattern[0];
  return value !== "" && fits && like(value.slice(1), pattern.slice(isEscape ? 2 : 1));
}

function evaluate(expression: Expression, rows: Row[]): Value {
  switch (expression.kind) {
    case "column":
      return rows[0][expression.index];
    case "row-number":
      return rows[0].at(-1);
    case "number":
      return expression.value;
    case "arithmetic": {
      const [a, b] = [evaluate(expression.left, rows), evaluate(expression.right, rows)] as number[];
      const result = { "+": a + b, "-": a - b, "*": a * b, "/": a / b, "%": a % b }[expression.operator];
      return a === null || b === null || !Number.isFinite(result) ? null : result;
    }
    case "aggregate": {
      const values = rows.map((one) => evaluate(expression.of, [one])).filter((value) => value !== null);
      if (expression.operator === "count") return values.length;
      if (expression.operator === "count-distinct") return new Set(values).size;
      if (values.length === 0) return null;
      const sum = (values as number[]).reduce((a, b) => a + b, 0);
      const sorted = values.toSorted(order);
      return { sum, avg: sum / values.length, min: sorted[0], max: sorted.at(-1) }[expression.operator];
    }
  }
}

function holds(condition: Condition, one: Row): boolean {
  if (condition.kind === "all") return condition.conditions.every((part) => holds(part, one));
  if (condition.kind === "any") return condition.conditions.some((part) => holds(part, one));
  if (condition.kind === "not") return !holds(condition.condition, one);

  const cell = evaluate(condition.of, [one]);
  const written = String(cell ?? "");
  switch (condition.kind) {
    case "in": {
      const key = (value: string) => (condition.ignoreCase ? value.toLowerCase() : value);
      return condition.values.map(key).includes(key(written));
    }
    case "like":
      return like(fold(written), fold(condition.pattern));
    case "text":
      return fold(written)[condition.placement === "start" ? "startsWith" : "includes"](
        fold(condition.spellings[0]),
      );
    case "compare": {
      const sign = order(
        cell,
        typeof cell === "string" ? condition.to : JSON.parse(cell === null ? "0" : condition.to),
      );
      return (
        cell !== null &&
        { "=": sign === 0, "<": sign < 0, "<=": sign <= 0, ">": sign > 0, ">=": sign >= 0 }[
          condition.operator
        ]
      );
    }
  }
}

function answer(query: Query, table: Row[]) {
  const { where = [], groupBy, sorts = [], select, offset = 0, limit = Infinity } = query;
  const rows = table
    .map((one, index) => [...one, index + 1])
    .filter((one) => where.every((part) => holds(part, one)));

  const groups = new Map<string, Row[]>(groupBy?.length === 0 ? [["[]", []]] : []);
  for (const one of rows) {
    const key = JSON.stringify((groupBy ?? [ROW_NUMBER]).map((key) => evaluate(key, [one])));
    groups.set(key, [...(groups.get(key) ?? []), one]);
  }
  const sorted = [...groups.values()].sort((left, right) => {
    for (const { by, descending, emptyFirst } of [...sorts, ...(groupBy ?? []).map((by) => ({ by }))]) {
      const [a, b] = [evaluate(by, left), evaluate(by, right)];
      if (a === b) continue;
      if (a === null || b === null) return (a === null) === Boolean(emptyFirst) ? -1 : 1;
      return descending ? order(b, a) : order(a, b);
    }
    return 0;
  });
  const tidy = (value: Value) => (typeof value === "number" ? Number(value.toPrecision(15)) + 0 : value);
  const cells = sorted
    .slice(offset, offset + limit)
    .map((group) => select.map(({ expression }) => tidy(evaluate(expression, group))));
  return { total: sorted.length, cells };
}

function queriesOver(table): fc.Arbitrary<Query> {
  const column = fc.constantFrom(...allColumns(table).map(({ expression }) => expression));
  const numeric = fc.constantFrom(findColumn(table, "count"), findColumn(table, "size"));
  const kind = (name: string, fields: object) => fc.record({ kind: fc.constant(name), ...fields });

  const simple = column.chain((of) => {
    const value = VALUES[of.column.type === "integer" ? "number" : of.column.type].map(String);
    const on = { of: fc.constant(of) };
    return fc.oneof(
      kind("in", {
        ...on,
        values: fc.array(fc.oneof(value, fc.constant("")), { maxLength: 4 }),
        ignoreCase: fc.boolean(),
      }),
      kind("compare", { ...on, operator: fc.constantFrom("=", "<", "<=", ">", ">="), to: value }),
      kind("like", { ...on, pattern: fc.oneof(text, value).map((part) => `${part}%`) }),
      kind("text", {
        ...on,
        placement: fc.constantFrom("anywhere", "start"),
        spellings: fc.tuple(value.map((part) => part.slice(0, 2))),
      }),
    );
  });
  const { condition } = fc.letrec((tie) => ({
    condition: fc.oneof(
      { maxDepth: 3 },
      simple,
      kind("not", { condition: tie("condition") }),
      fc.record({
        kind: fc.constantFrom("all", "any"),
        conditions: fc.array(tie("condition"), { maxLength: 3 }),
      }),
    ),
  }));

  const operand = fc.oneof(numeric, kind("number", { value: VALUES.number }));
  const calculation = kind("arithmetic", {
    operator: fc.constantFrom(..."+-*/%"),
    left: numeric,
    right: operand,
  });
  const aggregate = fc.oneof(
    fc.constant(ROW_COUNT),
    kind("aggregate", { operator: fc.constantFrom("count", "count-distinct", "min", "max"), of: column }),
    kind("aggregate", { operator: fc.constantFrom("sum", "avg"), of: numeric }),
  );
  const over = (value, groupBy?) =>
    fc.record({
      table: fc.constant(table),
      select: fc
        .tuple(groupBy ? aggregate : value, fc.array(value, { maxLength: 3 }))
        .map((all) => all.flat().map((expression, index) => ({ name: `v${index}`, expression }))),
      where: fc.array(condition, { maxLength: 2 }),
      groupBy: fc.constant(groupBy),
      sorts: fc.array(fc.record({ by: value, descending: fc.boolean(), emptyFirst: fc.boolean() }), {
        maxLength: 2,
      }),
      limit: fc.option(fc.nat(30), { nil: undefined }),
      offset: fc.oneof(fc.constant(0), fc.nat(10)),
    });
  return fc.oneof(
    over(fc.oneof(column, calculation, fc.constant(ROW_NUMBER))),
    fc
      .uniqueArray(column, { maxLength: 2 })
      .chain((keys) => over(fc.oneof(aggregate, ...keys.map((key) => fc.constant(key))), keys)),
  );
}

test.each([0, 7, 60])("random queries over %i rows agree with a plain evaluation", async (size) => {
  const rows = fc.sample(row, { seed: size, numRuns: size });
  const table = await parquetTable(TYPES, rows);
  const agrees = fc.asyncProperty(queriesOver(table), async (query) => {
    const { lines, total } = await readPage(query, { count: true });
    expect({ total, cells: toCells(lines) }).toEqual(answer(query, rows));
  });
  await fc.assert(agrees, { seed: 5 + size, numRuns: 20 + 4 * size });
});

async function exported(table, format) {
  let file = "";
  for await (const piece of exportTable(table, format)) file += piece;
  return file;
}

test("any text and any number come back whole from CSV and JSON Lines", async () => {
  const anyText = fc.string({
    unit: fc.oneof(
      fc.constantFrom(...'",;\t\r\n\\ '),
      fc.string({ unit: "grapheme", minLength: 1, maxLength: 1 }),
    ),
  });
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const rows = fc.sample(
    fc.tuple(
      anyText.map((value) => `x${value}`),
      number,
    ),
    { seed: 1, numRuns: 300 },
  );
  const table = await parquetTable({ text: "string", number: "number" }, rows);

  const lines = (await exported(table, "jsonl")).trimEnd().split("\n");
  expect(lines.map((line) => Object.values(JSON.parse(line)))).toEqual(rows);
  const { data } = Papa.parse<string[]>(await exported(table, "csv"), {
    delimiter: ",",
    newline: "\n",
    skipEmptyLines: true,
  });
  expect(data.slice(1).map(([value, digits]) => [value, Number(digits)])).toEqual(rows);
});

test("CSV neutralises formulas, in headers too, and leaves numbers alone", async () => {
  const table = await parquetTable({ text: { type: "string", header: "=cmd()" }, number: "number" }, [
    ["=1+1", -1.5],
    ["@SUM(A1)", -2],
    [" +A1", null],
    ["-2+3", 0],
    ["-007", 3],
    ["a;=1", 4],
  ]);
  expect(await exported(table, "csv")).toBe(
    `"'=cmd()",number\n"'=1+1",-1.5\n"'@SUM(A1)",-2\n"' +A1",\n"'-2+3",0\n-007,3\n"a;=1",4\n`,
  );
});

test("no digit and no row is lost", async () => {
  const table = await parquetTable({ id: "integer" }, [["123456789012345678"], [null], ["9007199254740991"]]);
  expect(await exported(table, "jsonl")).toBe(
    '{"id":"123456789012345678"}\n{"id":null}\n{"id":9007199254740991}\n',
  );
  expect(await exported(table, "csv")).toBe('id\n123456789012345678\n""\n9007199254740991\n');
});

test("a table of 1,500 columns can be read and searched", async () => {
  const names = Array.from({ length: 1500 }, (_, index) => `n${index}`);
  const table = await parquetTable(Object.fromEntries(names.map((name) => [name, "string"])), [names]);
  const select = allColumns(table);
  const conditions = select.map(({ expression }) => ({
    kind: "text",
    of: expression,
    placement: "anywhere",
    spellings: ["n1499"],
  }));
  const { lines } = await readPage({ table, select, where: [{ kind: "any", conditions }] }, { count: false });
  expect(toCells(lines)).toEqual([names]);
});
