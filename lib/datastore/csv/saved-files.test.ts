import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { db } from "@/lib/db";
import { VISITOR } from "@/lib/model/account/actor";
import { useDatabase } from "@/test/support/database";
import { importCsv } from "@/test/support/tables";
import { rejectedRows } from "../rejected-rows";
import { columnNames } from "./column-names";

useDatabase();

const CLEAN = "Town,Share,Seats\nZürich,1.5,12\nBern,22.25,7\n";
const ROWS = [
  { town: "Zürich", share: 1.5, seats: 12 },
  { town: "Bern", share: 22.25, seats: 7 },
];
const SEMICOLONS = CLEAN.replaceAll(",", ";").replaceAll(".", ",");
const utf16 = (content: string) => Buffer.from(content, "utf16le");
const rejectedOf = async (id: string) => text((await rejectedRows(VISITOR, { id })).pieces);

describe("the same table, however it was saved", () => {
  test.each(
    Object.entries({
      "semicolons and decimal commas": SEMICOLONS,
      "a title with a comma over decimal commas": `Seats, by town\n${SEMICOLONS}`,
      tabs: CLEAN.replaceAll(",", "\t"),
      "vertical bars": CLEAN.replaceAll(",", "|"),
      "a sep= line": `sep=~\r\n${CLEAN.replaceAll(",", "~")}`,
      "Windows line ends": CLEAN.replaceAll("\n", "\r\n"),
      "bare carriage returns": CLEAN.replaceAll("\n", "\r"),
      "doubled carriage returns": CLEAN.replaceAll("\n", "\r\r\n"),
      "mixed line ends": CLEAN.replace("12\n", "12\r\n"),
      "UTF-16 with a byte order mark": utf16(`\ufeff${CLEAN}`),
      "title rows": `Council seats,,\n"Printed\nin 2024"\n,,\n${CLEAN}`,
      "a line of metadata": `Exported,2024-03-01\n${CLEAN}`,
      "blank rows": `\n${CLEAN.replace("12\n", "12\n\n,,\n  \n")},,\n`,
      "quotes after spaces": '"Town", "Share", "Seats"\n"Zürich", "1.5", 12\n"Bern", 22.25, "7"',
      "empty surplus cells": CLEAN.replace("12\n", '12,,"", \n'),
      "a DOS end-of-file mark": `${CLEAN}\x1a`,
    }),
  )("%s", async (_, content) => {
    expect(await importCsv(content)).toMatchObject({ records: ROWS, rejected: 0 });
  });

  test("a byte order mark is no part of the first header", async () => {
    const { columns, cells } = await importCsv('\ufeff"Town,",b\nx,1\n');
    expect(columns.map(({ header }) => header)).toEqual(["Town,", "b"]);
    expect(cells).toEqual([["x", 1]]);
  });

  test.each([
    ["amount\n1,5\n22,25\n", [[1.5], [22.25]]],
    ["name\nSmith, J\nDoe, K\n", [["Smith, J"], ["Doe, K"]]],
    [
      "id,tags\n1,a;b;c\n2,d;e;f\n",
      [
        [1, "a;b;c"],
        [2, "d;e;f"],
      ],
    ],
    ["Country,2019,2020\nPeru,1999,2001\n", [["Peru", 1999, 2001]]],
    [
      ",value\n0,x\n1,y\n",
      [
        [0, "x"],
        [1, "y"],
      ],
    ],
    [
      "a,b,c\nNA,NA,NA\n1,2,3\n",
      [
        ["NA", "NA", "NA"],
        ["1", "2", "3"],
      ],
    ],
  ])("%j has its header in the first row", async (content, cells) => {
    expect((await importCsv(content)).cells).toEqual(cells);
  });
});

describe("headers", () => {
  test("repeated and empty headers get distinct names, with values aligned", async () => {
    expect((await importCsv("a,b,b,\n1,2,3,4\n")).records).toEqual([{ a: 1, b: 2, b_2: 3, column_4: 4 }]);
  });

  test("names follow DKAN's, but keep letters of every script", () => {
    const headers = [
      "Total Cost ($)",
      "2020",
      "Group",
      "Année",
      "Город",
      "x",
      "X",
      "x",
      "record_number",
      "_id",
    ];
    expect(columnNames(headers).join(" ")).toBe(
      "total_cost _2020 _group année город x x_2 x_2_3 record_number_2 id",
    );
    const long = columnNames(["a".repeat(70), `${"a".repeat(70)}b`, "a".repeat(70)]);
    expect(long.map((name) => name.length)).toEqual([64, 64, 64]);
    expect(new Set(long).size).toBe(3);
  });

  test("with no header, a byte order mark is no part of the first cell", async () => {
    const { cells } = await importCsv('\ufeff"é,",1\nx\n', { headerRow: 0, separator: "," });
    expect(cells).toEqual([
      ["é,", 1],
      ["x", null],
    ]);
  });

  test("a file without a header is read once someone says so", async () => {
    const content = "Bern,22.25,7\nChur,1.5,12\n";
    await expect(importCsv(content)).rejects.toThrow("no header row");
    expect((await importCsv(content, { headerRow: 0 })).records[0]).toEqual({
      column_1: "Bern",
      column_2: 22.25,
      column_3: 7,
    });
  });
});

describe("ragged rows", () => {
  test("a long row is set aside with its line number, and the rest load", async () => {
    const { id, cells, rejected } = await importCsv(
      'a,b\r\n"x\r\ny",1\r\n\r\n=é,2,3\r\nshort\r\n"q"r,4\r\nlast,5',
    );
    expect(cells).toEqual([
      ["x\r\ny", 1],
      ["short", null],
      ["last", 5],
    ]);
    expect(rejected).toBe(2);
    expect(await rejectedOf(id)).toBe(
      `line,reason,row\r\n5,3 cells under 2 headers,"'=é,2,3"\r\n7,Text follows a closing quote,"""q""r,4"\r\n`,
    );
  });

  test("one far below the head is found too", async () => {
    const { id, rows } = await importCsv(`a,b\n${"some text,1\n".repeat(60_000)}x,2,3\ny,4\n`);
    expect(rows).toBe(60_001);
    expect(await rejectedOf(id)).toContain("60002,3 cells under 2 headers");
  });

  test("a cell of several megabytes is kept whole", async () => {
    const shape = "1 2,\n".repeat(700_000);
    expect((await importCsv(`id,shape\n1,"${shape}"\n2,x\n`)).cells).toEqual([
      [1, shape],
      [2, "x"],
    ]);
  });
});

describe("refusals", () => {
  test.each([
    ["a PNG image", Buffer.from("\x89PNG\r\n\x1a\n", "latin1")],
    ["a gzip archive", gzipSync(CLEAN)],
    ["a ZIP archive", "PK\x03\x04data.csv"],
    ["an HTML page", "\ufeff\n<!DOCTYPE html><title>Sign in</title>"],
    ["a JSON document", '{"error": "not found"}'],
    ["binary data", Buffer.from(Array.from({ length: 200 }, (_, index) => index % 7))],
    ["empty", " \n,,\n"],
    ["looks like UTF-16", utf16(CLEAN)],
    ["line 3 is never closed", 'a,b\n1,2\n3,"cut sho'],
    ["no single header row", "Town,2019,2019,2020,2020\n,men,women,men,women\nBern,1,2,3,4\nChur,5,6,7,8\n"],
    ["2 of 2 rows do not fit", "a,b\nx,y,z\nu,v,w\n"],
    ["4001 columns", `${"a,".repeat(4000)}a\n`],
  ])("%s", async (cause, content) => {
    const before = await db.dataTable.count();
    await expect(importCsv(content)).rejects.toThrow(cause);
    expect(await db.dataTable.count()).toBe(before);
  });

  test("an undeclared encoding is never guessed, wherever its first odd byte is", async () => {
    const content = Buffer.from(`item,price\n${"tea,cheap\n".repeat(80_000)}cake,£3\n`, "latin1");
    const { problem } = await importCsv(content).catch((error) => error);
    expect(problem).toMatchObject({ code: "encoding", line: 80_002 });
    expect(problem.readings.slice(0, 2)).toEqual([
      { encoding: "windows-1252", text: "cake,£3" },
      { encoding: "windows-1250", text: "cake,Ł3" },
    ]);
    expect((await importCsv(content, { encoding: "cp1252" })).cells.at(-1)).toEqual(["cake", "£3"]);
  });
});
