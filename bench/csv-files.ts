import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";

/** One kind of CSV file to import. */
export interface Shape {
  name: string;
  /** At scale 1. */
  rows: number;
  width: number;
  /** Its most time, as a share of PostgreSQL's. */
  shareOfCopy?: number;
  /** Downloaded from a server on this machine first, which COPY is spared. */
  isLinked?: true;
  /** Stored in an S3 server on this machine, which shares its cores. */
  inBucket?: true;
  encoding?: "windows-1252";
  row(number: number, random: Random): string;
  /** COPY refuses ragged rows, so it gets the same rows whole. */
  rowForCopy?: Shape["row"];
}

/** A whole number below a limit. */
type Random = (limit: number) => number;

const pad = (number: number, length = 2): string => String(number).padStart(length, "0");
const day = (random: Random): string => `20${pad(random(24))}-${pad(1 + random(12))}-${pad(1 + random(28))}`;

function mixedCells(number: number, random: Random): (string | number | boolean)[] {
  return [
    number,
    pad(random(100_000), 5),
    `Supplier ${random(1_000_000)}`,
    `Cité ${random(300)}`,
    (random(1_000_000) / 100).toFixed(2),
    (random(90_000_000) / 1e6).toFixed(6),
    random(10) === 0 ? "" : random(500),
    day(random),
    `${day(random)} ${pad(random(24))}:${pad(random(60))}:${pad(random(60))}`,
    random(2) === 0,
    ["open", "closed", "referred", "on hold"][random(4)] ?? "",
    `"Invoice ${random(1e9)}, paid from the budget for roads and lighting"`,
  ];
}

const mixed: Shape["row"] = (number, random) => mixedCells(number, random).join();

export const SHAPES: Shape[] = [
  { name: "12 mixed columns", rows: 3_000_000, width: 12, shareOfCopy: 0.5, row: mixed },
  { name: "12 mixed columns, from a link", rows: 3_000_000, width: 12, isLinked: true, row: mixed },
  { name: "12 mixed columns, to S3", rows: 3_000_000, width: 12, inBucket: true, row: mixed },
  {
    name: "12 mixed columns, from a link to S3",
    rows: 3_000_000,
    width: 12,
    isLinked: true,
    inBucket: true,
    row: mixed,
  },
  {
    name: "240 columns",
    rows: 100_000,
    width: 240,
    shareOfCopy: 0.5,
    row: (number, random) => Array.from({ length: 20 }, () => mixed(number, random)).join(),
  },
  {
    name: "heavily quoted",
    rows: 1_000_000,
    width: 12,
    shareOfCopy: 0.5,
    row: (number, random) =>
      [...mixedCells(number, random).slice(0, -1), `He said ""wait ${random(1e9)}"",\nand then ""go"", twice`]
        .map((cell) => `"${cell}"`)
        .join(),
  },
  {
    name: "ragged",
    rows: 1_000_000,
    width: 12,
    shareOfCopy: 1,
    row(number, random) {
      const cells = mixedCells(number, random);
      if (number % 1000 === 999) return [...cells, "surplus"].join();
      return cells.slice(0, number % 10 === 9 ? 9 : 12).join();
    },
    rowForCopy: mixed,
  },
  { name: "Windows-1252", rows: 1_000_000, width: 12, shareOfCopy: 1, encoding: "windows-1252", row: mixed },
];

/** The same bytes on every run. */
export async function writeCsv(file: string, { width, encoding, row }: Shape, rows: number): Promise<void> {
  let seed = 1;
  const random: Random = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  function* pieces(): Generator<string> {
    yield `${Array.from({ length: width }, (_, index) => `Field ${index}`).join()}\n`;
    for (let start = 0; start < rows; start += 500) {
      const lines = Array.from({ length: Math.min(500, rows - start) }, (_, index) =>
        row(start + index, random),
      );
      yield `${lines.join("\n")}\n`;
    }
  }
  // Flushed, so that writing it back to disk does not slow whichever loader goes first.
  await pipeline(pieces, createWriteStream(file, { encoding: encoding ? "latin1" : "utf8", flush: true }));
}
