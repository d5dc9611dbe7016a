import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import type { BoundingBox } from "@/lib/model/dataset/dataset";
import { takeDown } from "@/lib/review/take-down";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { passingKeys } from "./evaluate";
import { allOf, anyOf, type FilterTree, not } from "./tree";

useDatabase();

const COUNT = 60;
const WORDS = ["river", "road", "school"];
const TYPES = ["inSeries", "references"];
const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 3 });
const year = fc.integer({ min: 2000, max: 2004 });
const pair = (most: number) =>
  fc.tuple(...[0, 1].map(() => fc.integer({ min: -most, max: most }).map((n) => n * 30)));
const box = fc
  .tuple(pair(5), pair(3))
  .map(([[west, east], latitudes]): BoundingBox => [
    west,
    Math.min(...latitudes),
    east,
    Math.max(...latitudes),
  ]);

const samples = fc.sample(
  fc.record({
    words: fc.subarray(WORDS),
    keyword: fc.subarray(["Air", "soil", "water"]),
    kind: fc.constantFrom("dataset", "series", "service"),
    identifier: fc.subarray(["x", "doi:10.5555/y"]),
    modified: maybe(year),
    years: maybe(fc.tuple(year, year).map((years) => years.sort())),
    bbox: maybe(box),
    relations: fc.array(fc.record({ type: fc.constantFrom(...TYPES), to: fc.nat(3) }), { maxLength: 2 }),
  }),
  { seed: 15, numRuns: COUNT },
);
type Plain = (typeof samples)[0] & { key: number; id: string; changed: number };
let all: Plain[];
let shown: Plain[];

beforeAll(async () => {
  const rows = await seedDatasets(
    await createRepository(),
    samples.map((sample, index) => ({
      remoteId: `n${index}`,
      title: ["Survey", ...sample.words].join(" "),
      keywords: sample.keyword,
      kind: sample.kind,
      identifiers: sample.identifier,
      modified: sample.modified?.toString(),
      temporal: { start: sample.years?.[0].toString(), end: sample.years?.[1].toString() },
      spatial: { bbox: sample.bbox },
      relations: sample.relations.map(({ type, to }) => ({ type, target: `n${to}` })),
    })),
  );
  await takeDown(COMMAND_LINE, { id: rows[0].id, reason: "Test", erase: false, copies: [] });
  const entries = await db.catalogEntry.findMany({ orderBy: { datasetKey: "asc" } });
  all = rows.map(({ key, id }, index) => ({
    ...samples[index],
    key,
    id,
    changed: +entries[index].changedAt,
  }));
  shown = all.slice(1);
});

/** The meridians of a box, every 30 degrees. */
function meridians([west, , east]: BoundingBox) {
  const width = (east - west + 360) % 360;
  return Array.from({ length: width / 30 + 1 }, (_, step) => (west + step * 30 + 360) % 360);
}

function holds(tree: FilterTree, dataset: Plain): boolean {
  switch (tree.op) {
    case "and":
      return tree.of.every((part) => holds(part, dataset));
    case "or":
      return tree.of.some((part) => holds(part, dataset));
    case "not":
      return !holds(tree.of, dataset);
    case "is":
      return [dataset[tree.field]].flat().some((value) => tree.values.includes(value.toLowerCase()));
    case "between":
      return dataset.id >= (tree.from ?? "") && dataset.id < (tree.until ?? "z");
    case "words":
      return tree.text.split(" ").every((word) => dataset.words.includes(word));
    case "during": {
      const { from = -Infinity, until = Infinity } = tree;
      const { years, modified, changed } = dataset;
      if (tree.field === "temporal")
        return !!years && Date.UTC(years[0]) < until && Date.UTC(years[1] + 1) > from;
      const time = tree.field === "changed" ? changed : Date.UTC(modified ?? Number.NaN);
      return time >= from && time < until;
    }
    case "overlaps": {
      const [own, other] = [dataset.bbox, tree.bbox];
      if (!own || own[1] > other[3] || own[3] < other[1]) return false;
      return meridians(own).some((meridian) => meridians(other).includes(meridian));
    }
    case "related":
      return dataset.relations.some(({ type, to }) => {
        const leadsThere = all[to].id === tree.id && shown.includes(all[to]) && all[to] !== dataset;
        return (!tree.types || tree.types.includes(type)) && (!tree.id || leadsThere);
      });
  }
}

function trees() {
  const id = fc.constantFrom(...all.slice(0, 8).map((dataset) => dataset.id));
  const time = fc.oneof(
    year.map((number) => Date.UTC(number)),
    fc.constantFrom(all[1].changed, all[1].changed + 1),
  );
  const op = fc.constant;
  const is = (field: string, values: fc.Arbitrary<string>) =>
    fc.record({ op: op("is"), field: op(field), values: fc.array(values, { maxLength: 3 }) });
  const leaf = fc.oneof(
    is("keyword", fc.constantFrom("air", "soil", "water", "unknown")),
    is("kind", fc.constantFrom("dataset", "series", "service")),
    is("identifier", fc.constantFrom("x", "doi:10.5555/y", "n1")),
    is("id", id),
    fc.record({ op: op("between"), field: op("id"), from: maybe(id), until: maybe(id) }),
    fc.record({
      op: op("words"),
      text: fc.subarray(WORDS, { minLength: 1 }).map((words) => words.join(" ")),
    }),
    fc.record({
      op: op("during"),
      field: fc.constantFrom("modified", "changed", "temporal"),
      from: maybe(time),
      until: maybe(time),
    }),
    fc.record({ op: op("overlaps"), bbox: box }),
    fc.record({ op: op("related"), types: maybe(fc.subarray(TYPES)), id: maybe(id) }),
  );
  return fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      leaf,
      fc.record({ op: fc.constantFrom("and", "or"), of: fc.array(tie("tree"), { maxLength: 4 }) }),
      fc.record({ op: op("not"), of: tie("tree") }),
    ),
  })).tree as fc.Arbitrary<FilterTree>;
}

/** The same tree as a parser would make it. */
function built(tree: FilterTree): FilterTree {
  if (tree.op === "not") return not(built(tree.of));
  return "of" in tree ? (tree.op === "and" ? allOf : anyOf)(tree.of.map(built)) : tree;
}

test("any tree, as written and as simplified, keeps the public datasets that a plain reading keeps", async () => {
  let telling = 0;
  const property = fc.asyncProperty(trees(), async (tree) => {
    const expected = shown.filter((dataset) => holds(tree, dataset)).map(({ key }) => key);
    if (expected.length > 0 && expected.length < shown.length) telling++;
    for (const each of [tree, built(tree)]) {
      expect([...(await passingKeys(each))].flatMap((passes, key) => (passes ? key : []))).toEqual(expected);
    }
  });
  await fc.assert(property, { seed: 15, numRuns: 500 });
  expect(telling).toBeGreaterThan(150);
});
