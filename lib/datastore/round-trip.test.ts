import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { useDatabase } from "@/test/support/database";
import { importCsv } from "@/test/support/tables";
import { cellsOf, RecordCutter } from "./csv/records";

useDatabase();

const SEED = 20_240_517;

type Cell = [written: string, value: unknown];

const awkward = fc.string({ unit: fc.constantFrom(..."ab1 ,;|\t\"'\\\n\r=é漢😀\ufeff"), maxLength: 8 });
const day = fc.date({ min: new Date("1000-01-01"), max: new Date("9999-01-01"), noInvalidDate: true });

/** Each kind starts with a cell that settles how its column is read. */
const KINDS: [first: Cell, others: fc.Arbitrary<Cell>][] = [
  [["word", "word"], awkward.map((text) => [`${text}x`, `${text}x`])],
  [["007", "007"], fc.bigInt({ min: 0n, max: 10n ** 25n }).map((code) => [String(code), String(code)])],
  [["1", 1], fc.integer().map((number) => [String(number), number])],
  [["0.5", 0.5], fc.double({ min: 1e-6, max: 1e14, noNaN: true }).map((number) => [String(number), number])],
  [["0,5", 0.5], fc.integer().map((cents) => [(cents / 100).toLocaleString("de"), cents / 100])],
  [["true", true], fc.boolean().map((truth) => [String(truth), truth])],
  [
    ["31/12/2020", "2020-12-31"],
    day
      .map((date) => date.toISOString().slice(0, 10))
      .map((iso) => [iso.split("-").reverse().join("/"), iso]),
  ],
  [
    ["2020-01-01 10:00:00", "2020-01-01T10:00:00"],
    day.map((date) => date.toISOString().slice(0, 19)).map((iso) => [iso.replace("T", " "), iso]),
  ],
];

const tables = fc.array(fc.constantFrom(...KINDS), { minLength: 2, maxLength: 6 }).chain((kinds) => {
  const row = fc.tuple(...kinds.map(([, others]) => fc.option(others, { nil: ["", null] as Cell })));
  return fc.array(row, { maxLength: 12 }).map((rows) => [kinds.map(([first]) => first), ...rows]);
});

const savings = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  newline: fc.constantFrom("\n", "\r\n", "\r"),
  quotes: fc.boolean(),
  above: fc.constantFrom([], ["A title"], ["", "A title", ""]),
  encoding: fc.constantFrom("utf8", "marked utf8", "marked utf16le"),
  dropsEmptyEnds: fc.boolean(),
});

test("a random table comes back from import and export as it went in", async () => {
  const property = fc.asyncProperty(
    tables,
    savings,
    async (rows, { above, encoding, dropsEmptyEnds, ...dialect }) => {
      const header = rows[0]!.map((_, index) => `field${index}`);
      const written = rows.map((row) => row.map(([cell]) => cell));
      const saved = written.map((row) =>
        dropsEmptyEnds ? row.slice(0, Math.max(2, row.findLastIndex(Boolean) + 1)) : row,
      );
      const lines = [...above, ...[header, ...saved].map((row) => Papa.unparse([row], dialect))];
      const mark = encoding.startsWith("marked") ? "\ufeff" : "";
      const bytes = Buffer.from(
        mark + lines.join(dialect.newline),
        encoding.endsWith("16le") ? "utf16le" : "utf8",
      );

      const { cells, rejected } = await importCsv(bytes);
      const filled = rows.filter((row) => row.some(([cell]) => cell));
      expect({ cells, rejected }).toEqual({
        cells: filled.map((row) => row.map(([, value]) => value)),
        rejected: 0,
      });
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 60, endOnFailure: true });
});

test("records are cut the same wherever the text is divided", () => {
  const rows = fc.array(fc.array(awkward, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 6 });
  const property = fc.property(
    rows,
    fc.constantFrom("\n", "\r\n", "\r"),
    fc.nat(),
    (rows, newline, place) => {
      const text = rows.map((row) => Papa.unparse([row])).join(newline);
      const at = place % (text.length + 1);
      const cutter = new RecordCutter(",");
      const records = [...cutter.cut(text.slice(0, at), false), ...cutter.cut(text.slice(at), true)];

      expect(records.map((record) => cellsOf(record, ","))).toEqual(rows);
      expect(records.map((record) => record.cellCount)).toEqual(rows.map((row) => row.length));
      const last = records.at(-1)!;
      expect(last.line).toBe(text.slice(0, -last.text.length).split(/\r\n?|\n/).length);
    },
  );
  fc.assert(property, { seed: SEED, numRuns: 1000 });
});
