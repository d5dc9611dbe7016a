import { describe, expect, test } from "vitest";
import { useDatabase } from "@/test/support/database";
import { importCsv } from "@/test/support/tables";

useDatabase();

/** Imports one column of cells, beside one that keeps rows from being blank. */
async function importColumn(cells: string[], field?: object, schema?: object) {
  const content = `value,other\n${cells.map((cell) => `"${cell}",x\n`).join("")}`;
  const dictionary = field && { fields: [{ name: "value", ...field }], ...schema };
  const table = await importCsv(content, { dictionary, headerRow: 1 });
  return {
    ...table.columns[0]!,
    values: table.cells.map(([value]) => value),
    report: table.dictionaryReport,
  };
}

const often = (cell: string) => Array<string>(1500).fill(cell);

describe("inferred types", () => {
  test.each(["1", "1.5", "true", "2020-01-02", "13/2/2020", "09:30", "10.0.0.1"])(
    "far below %s, spaces of any kind are no value",
    async (cell) => {
      const { values } = await importColumn([...often(cell), " ", "\u00a0"]);
      expect([values[0] === null, ...values.slice(-2)]).toEqual([false, null, null]);
    },
  );

  test("a late cell that does not fit is found in every column of a wide table", async () => {
    const row = (odd?: number) =>
      Array.from({ length: 20 }, (_, index) => (index === odd ? "01" : "1")).join();
    for (const odd of [0, 7, 8, 19]) {
      const { columns } = await importCsv([...often(row()), row(odd)].join("\n"), { headerRow: 0 });
      expect(columns.flatMap(({ type }, index) => (type === "string" ? index : []))).toEqual([odd]);
    }
  });

  test.each<[string[], string, unknown[]]>([
    [["1", " -20 ", "", " "], "integer", [1, -20, null, null]],
    [
      ["1", "1.5", ".25", "1e-05", "42.288000000000004"],
      "number",
      [1, 1.5, 0.25, 0.00001, 42.288000000000004],
    ],
    [["1,5", "1,234"], "number", [1.5, 1.234]],
    [["1,234", "1,234,567"], "integer", [1234, 1234567]],
    [["1.234,5", "1.613"], "number", [1234.5, 1613]],
    [["-1\u00a0262,5", "3"], "number", [-1262.5, 3]],
    [["1'234.50"], "number", [1234.5]],
    [["TRUE", "false"], "boolean", [true, false]],
    [["01/02/2020", "13/2/2020"], "date", ["2020-02-01", "2020-02-13"]],
    [["01/02/2020 1:05 PM", "2/13/2020"], "datetime", ["2020-01-02T13:05:00", "2020-02-13T00:00:00"]],
    [["24 October 2011", "3-Jan-2012"], "date", ["2011-10-24", "2012-01-03"]],
    [["2020/01/02 10:00:00.5"], "datetime", ["2020-01-02T10:00:00.5"]],
    [
      ["2020/01/13 00:00:00+00", "2020/02/14 10:30:00.5+01"],
      "datetime",
      ["2020-01-13T00:00:00Z", "2020-02-14T09:30:00.5Z"],
    ],
    [
      ["2020-01-01T10:00:00+02:00", "2020-01-01 10:00Z"],
      "datetime",
      ["2020-01-01T08:00:00Z", "2020-01-01T10:00:00Z"],
    ],
    [["09:30", "9:30:15"], "time", ["09:30:00", "09:30:15"]],
  ])("%j is %s", async (cells, type, values) => {
    expect(await importColumn(cells)).toMatchObject({ type, values });
  });

  test.each<[string[], string | undefined]>([
    [["1569", "01569"], "leading zero"],
    [["12345678901234567890"], "more digits"],
    [["0.12345678901234567890"], "more digits"],
    [["1", "NA"], "“NA” is not a number"],
    [["1.613", "17"], "decimals or thousands"],
    [["1,613"], "decimals or thousands"],
    [["01-03-2011"], "day or the month"],
    [["13/01/2020", "01/13/2020"], "“01/13/2020” is not a date"],
    [["2021-02-28", "2021-02-30"], "“2021-02-30” is not a date"],
    [["01/02/20"], "century"],
    [["2020-01-01T10:00Z", "2020-01-01T10:00"], "is not a date"],
    [["2020-01-01T10:00:00.123456789"], undefined],
    [["+4412345"], undefined],
    [["12E3"], undefined],
    [["192.168.100.200"], undefined],
  ])("%j stays text", async (cells, reason) => {
    const note = reason && expect.stringContaining(reason);
    const column = await importColumn(cells);
    expect([column.type, column.values, column.note]).toEqual(["string", cells, note]);
  });

  test("a K or a leading zero far down makes text, and loses nothing", async () => {
    for (const late of ["K", "01569"]) {
      const { type, values } = await importColumn([...often("7"), late]);
      expect([type, values[0], values.at(-1)]).toEqual(["string", "7", late]);
    }
  });

  test.each([
    ["7", "1.5", 7],
    ["1.613", "1.234.567", 1613],
    ["1.613", "0.5", 1.613],
    ["01/02/2020", "01/13/2020", "2020-01-02"],
    ["01/02/2020", "13/01/2020 10:00", "2020-02-01T00:00:00"],
  ])("a column of %s is settled by a late %s", async (usual, late, first) => {
    expect((await importColumn([...often(usual), late])).values[0]).toBe(first);
  });

  test("a column that is empty at first takes the type of what comes later", async () => {
    expect(await importColumn([...often(""), "5"])).toMatchObject({ type: "integer" });
  });
});

describe("declared types", () => {
  test.each<[object, string[], unknown[]]>([
    [{ type: "string" }, ["1.50"], ["1.50"]],
    [{ type: "integer" }, ["007", "123456789012345678"], [7, "123456789012345678"]],
    [{ type: "number" }, ["1.613"], [1.613]],
    [{ type: "integer", groupChar: "." }, ["1.613"], [1613]],
    [{ type: "number", decimalChar: ",", groupChar: " " }, ["1 613,5"], [1613.5]],
    [{ type: "number", bareNumber: false }, ["€5.5", "10 %"], [5.5, 10]],
    [
      { type: "boolean", trueValues: ["it's so"], falseValues: ["no (0)"] },
      ["it's so", "no (0)"],
      [true, false],
    ],
    [{ type: "year" }, ["2015"], [2015]],
    [{ type: "date", format: "%d.%m.%y" }, ["01.02.13"], ["2013-02-01"]],
    [{ type: "datetime", format: "%Y%m%d %H%M%z" }, ["20200101 1000+0200"], ["2020-01-01T08:00:00Z"]],
    [{ type: "integer", missingValues: ["NA", "-99"] }, ["NA", "-99", "3"], [null, null, 3]],
    [{ type: "geopoint" }, ["1,5"], ["1,5"]],
  ])("%j reads %j", async (field, cells, values) => {
    expect(await importColumn(cells, field)).toMatchObject({ values, report: { misfits: [] } });
  });

  test("a declared format is honoured, and other columns are untouched", async () => {
    const dictionary = { fields: [{ name: "Day", title: "Paid on", type: "date", format: "%d/%m/%Y" }] };
    const { columns, cells } = await importCsv("Day,code,n\n13/02/2020,007,1\n01/03/2020,12,2\n", {
      dictionary,
    });
    expect(columns.map(({ title, type }) => [title, type])).toEqual([
      ["Paid on", "date"],
      ["code", "string"],
      ["n", "integer"],
    ]);
    expect(cells).toEqual([
      ["2020-02-13", "007", 1],
      ["2020-03-01", "12", 2],
    ]);
  });

  test("a decimal is not rounded into a declared integer", async () => {
    const { values, report } = await importColumn([...often("1"), "1.5"], { type: "integer" });
    expect(values.at(-1)).toBe(1.5);
    expect(report?.misfits).toEqual([
      { column: "value", type: "integer", count: 1, examples: [{ row: 1501, value: "1.5" }] },
    ]);
  });

  test.each([
    [{ type: "integer", groupChar: "." }, "1.50"],
    [{ type: "number" }, "9007199254740993"],
  ])("%j does not bend %s to fit", async (field, cell) => {
    expect((await importColumn([cell], field)).report?.misfits).toMatchObject([
      { examples: [{ value: cell }] },
    ]);
  });

  test.each([
    ["A", "a"],
    ["a", "a_2"],
  ])("the fields %s and %s find the headers A and a", async (first, second) => {
    const fields = [
      { name: first, type: "string" },
      { name: second, type: "integer" },
    ];
    expect((await importCsv("A,a\n1,2\n", { dictionary: { fields } })).cells).toEqual([["1", 2]]);
  });

  test("a declared date that could be read two ways asks for its format", async () => {
    const { type, report } = await importColumn(["01/02/2020"], { type: "date" });
    expect([type, report?.error]).toEqual(["string", expect.stringContaining("format")]);
  });

  test("a format that is none is reported, and costs nothing", async () => {
    const { values, report } = await importColumn(["01/02/2020"], { type: "date", format: "dd/MM/yyyy" });
    expect([values, report?.error]).toEqual([
      ["01/02/2020"],
      expect.stringContaining("“dd/MM/yyyy” is not a date format"),
    ]);
  });
});
