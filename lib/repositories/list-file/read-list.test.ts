import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { readList } from "./read-list";

const ROWS = [{ url: "https://a.example/x", name: "A, the first" }, { url: "b.example" }];
const cellsOf = (text: string) => readList(text).rows.map(({ cells }) => cells);

test.each([
  ["commas", 'url,name\nhttps://a.example/x,"A, the first"\nb.example,\n'],
  ["semicolons and Windows line ends", "URL;Name\r\nhttps://a.example/x;A, the first\r\nb.example\r\n"],
  [
    "tabs, other headings and a column of notes",
    "Notes\tTitle\tSource URL\nx\tA, the first\thttps://a.example/x\n\t\tb.example",
  ],
  [
    "a title, empty rows and padding",
    "Sources, 2025;;\n\n url ; name ;\n;;\n https://a.example/x ; A, the first ;\nb.example;;",
  ],
  [
    "longer headings",
    'Repository name,Catalogue URL (required)\n"A, the first",https://a.example/x\n,b.example',
  ],
  [
    "a vaguer heading beside the URL",
    'Website,URL,Source\nw.example,https://a.example/x,"A, the first"\n,b.example',
  ],
  ["a title that could be a heading", "Portal URL\nurl;name\nhttps://a.example/x;A, the first\nb.example"],
  ["a repeated header", "url|name\nhttps://a.example/x|A, the first\nurl|name\nb.example|"],
])("a list with %s reads the same", (_, text) => expect(cellsOf(text)).toEqual(ROWS));

test("a plain list of URLs needs no header, and keeps the commas in them", () => {
  expect(cellsOf("https://a.example/?layers=x,y\n\nb.example\n")).toEqual([
    { url: "https://a.example/?layers=x,y" },
    { url: "b.example" },
  ]);
});

test("in a plain list, a line that is not one URL fails alone", () => {
  const { rows } = readList("a.example\nTBD\nb.example\nc.example/x,C\nd.example");
  expect(rows.filter(({ problem }) => problem).map(({ line }) => line)).toEqual([2, 4]);
});

test("every column that is not read is named, unless it has neither heading nor values", () => {
  expect(readList("Notes,URL,Website,,\n,a.example,w.example,,x").ignoredColumns).toEqual([
    "Notes",
    "Website",
    "Column 5",
  ]);
});

test("a row whose name is also a heading is still a row", () => {
  expect(cellsOf("url,name\nb.example,Link")).toEqual([{ url: "b.example", name: "Link" }]);
});

test("rows are numbered by the file's lines, and one with too many cells is marked", () => {
  expect(readList('url,name\n\na.example,"two\nlines"\nb.example,B,the second').rows).toMatchObject([
    { line: 3 },
    { line: 5, problem: { code: "repositories.list.extraCells" } },
  ]);
});

test.each([
  ["", /needs a header/],
  ["site,name\na.example,A", /needs a header/],
  ["https://a.example,A,ckan", /needs a header/],
  ["url,name\n", /no rows/],
  ["url,link\na.example,b.example", /two columns for the url/],
  ['url,name\na.example,"A\nb.example,B', /Line 2 .* not closed/],
  [`url\n${"a.example\n".repeat(1001)}`, /1001 rows/],
])("bad list %# is refused with its cause", (text, cause) => expect(() => readList(text)).toThrow(cause));

test("whatever a spreadsheet writes is read back", () => {
  const name = fc
    .string({ unit: fc.constantFrom(..."aé ,;|\t\"'\n"), maxLength: 12 })
    .map((text) => `<${text}>`);
  const rows = fc.array(fc.record({ name, url: fc.webUrl({ withQueryParameters: true }) }), {
    minLength: 1,
    maxLength: 5,
  });
  fc.assert(
    fc.property(
      rows,
      fc.constantFrom(",", ";", "\t", "|"),
      fc.constantFrom("\n", "\r\n"),
      (written, delimiter, newline) => {
        expect(cellsOf(Papa.unparse(written, { delimiter, newline }))).toEqual(written);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
