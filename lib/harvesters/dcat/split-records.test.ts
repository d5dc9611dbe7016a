import fc from "fast-check";
import { expect, it } from "vitest";
import { RecordSplitter } from "./split-records";

function split(text: string, chunkSize: number) {
  const bytes = Buffer.from(text);
  const splitter = new RecordSplitter();
  const records = [];
  for (let at = 0; at < bytes.length; at += chunkSize)
    records.push(...splitter.write(bytes.subarray(at, at + chunkSize)));
  const parse = (piece: Uint8Array) => JSON.parse(Buffer.from(piece).toString());
  return { records: records.map(parse), outline: parse(splitter.end()) };
}

it("finds the same records as JSON.parse, wherever the chunks break", () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'"\\{}[],:é😀', "dataset") });
  const record = fc.dictionary(awkward, fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 })));
  const property = fc.property(
    fc.array(record),
    awkward,
    fc.integer({ min: 1, max: 40 }),
    fc.nat(2),
    (dataset, title, size, indent) => {
      const text = JSON.stringify({ title, datasets: [{}], dataset, after: ["dataset", [{}]] }, null, indent);
      const whole = JSON.parse(text);
      expect(split(text, size)).toEqual({
        records: whole.dataset,
        outline: { ...whole, dataset: dataset.map(() => 0) },
      });
      expect(split(JSON.stringify(dataset), size).records).toEqual(whole.dataset);
    },
  );
  fc.assert(property, { seed: 23, numRuns: 200 });
});

it("refuses deep nesting and an endless record", () => {
  expect(() => split("[".repeat(1000), 100)).toThrow(/nested deeper/);
  expect(() => split(`[{"a":"${"x".repeat(33 * 2 ** 20)}`, 2 ** 20)).toThrow(/32 MB for one dataset/);
});
