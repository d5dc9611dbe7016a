import fc from "fast-check";
import { expect, it } from "vitest";
import { CUT_OUT, RecordSplitter } from "./split-records";

function split(text: string, chunkSize: number) {
  const bytes = Buffer.from(text);
  const splitter = new RecordSplitter();
  const records = [];
  for (let at = 0; at < bytes.length; at += chunkSize)
    records.push(...splitter.write(bytes.subarray(at, at + chunkSize)));
  const parse = (piece: Uint8Array) => JSON.parse(Buffer.from(piece).toString());
  return { records: records.map(({ bytes }) => parse(bytes)), outline: parse(splitter.end()) };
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
      const { records, outline } = split(text, size);
      expect(records).toEqual(whole.dataset);
      expect({ ...outline, dataset: outline.dataset.filter((item) => item !== CUT_OUT) }).toEqual({
        ...whole,
        dataset: [],
      });
      expect(split(JSON.stringify(dataset), size).records).toEqual(whole.dataset);
    },
  );
  fc.assert(property, { seed: 23, numRuns: 200 });
});

it("leaves a small outline of a long list, which still shows a missing comma", () => {
  expect(split(`[${"{},\n".repeat(10_000)}7,{}]`, 2 ** 16).outline).toEqual([CUT_OUT, 7, CUT_OUT]);
  for (const text of ["[{} {}]", "[{},,{}]"]) expect(() => split(text, 100)).toThrow(SyntaxError);
});

it("knows the line of each record, wherever the chunks break", () => {
  const text = JSON.stringify({ dataset: [{ a: [1, 2] }, {}, { b: "x\ny" }] }, null, 1);
  for (let size = 1; size <= text.length; size++) {
    const splitter = new RecordSplitter();
    const chunks = text.match(new RegExp(`.{1,${size}}`, "gs"))!;
    expect(chunks.flatMap((chunk) => splitter.write(Buffer.from(chunk))).map(({ line }) => line)).toEqual([
      3, 9, 10,
    ]);
  }
});

it("refuses deep nesting and an endless record", () => {
  expect(() => split("[".repeat(1000), 100)).toThrow(/nested deeper/);
  expect(() => split(`[{"a":"${"x".repeat(65 * 2 ** 20)}`, 2 ** 20)).toThrow(/limit of 64 MB/);
});
