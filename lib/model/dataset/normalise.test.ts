import fc from "fast-check";
import { expect, test } from "vitest";
import { normaliseDate } from "../text/dates";
import { DatasetDocument } from "./dataset";
import { normaliseDataset } from "./normalise";

test.each([
  ["2024", "2024"],
  ["2024-3", "2024-03"],
  [" 2024/03/01 ", "2024-03-01"],
  ["20240229", "2024-02-29"],
  ["2024-03-01+02:00", "2024-03-01"],
  ["2024-03-01T10:20:30", "2024-03-01T10:20:30Z"],
  ["2024-03-01 10:20", "2024-03-01T10:20:00Z"],
  ["2024-03-01T10:20:30.123456", "2024-03-01T10:20:30.123Z"],
  ["2024-03-01T00:20:30+02:00", "2024-02-29T22:20:30Z"],
  ["2024-03-01T24:00:00Z", "2024-03-02T00:00:00Z"],
  ["Fri, 01 Mar 2024 10:20:30 GMT", "2024-03-01T10:20:30Z"],
  ["2023-02-29", undefined],
  ["2024-13-01", undefined],
  ["2024-03-01T25:00:00", undefined],
  ["01/02/2024", undefined],
  ["R/P1D", undefined],
])("the date %j reads as %s", (text, expected) => {
  expect(normaliseDate(text)).toBe(expected);
});

test("an instant reads the same in any zone", () => {
  const instant = fc.date({ min: new Date("1900-01-01"), max: new Date("2200-01-01"), noInvalidDate: true });
  const property = fc.property(instant, fc.integer({ min: 0, max: 12 }), (date, hours) => {
    const local = new Date(date.getTime() + hours * 3_600_000)
      .toISOString()
      .replace("Z", `+${String(hours).padStart(2, "0")}:00`);
    expect(normaliseDate(local)).toBe(normaliseDate(date.toISOString()));
    expect(Date.parse(normaliseDate(local)!)).toBe(date.getTime());
  });
  fc.assert(property, { seed: 28 });
});

test("any draft becomes a storable document, and normalising it again changes nothing", () => {
  const text = fc.option(
    fc.string({
      unit: fc.constantFrom(..."ab é\t\n\0\v\u00a0\u2028水", "\ud800", "😀", "https://x"),
      maxLength: 8,
    }),
  );
  const agent = fc.record({ name: text, email: text, url: text });
  const draft = fc.record({
    title: text.map((rest) => `T${rest}`),
    description: text,
    keywords: fc.array(text),
    contacts: fc.array(agent),
    distributions: fc.array(fc.record({ title: text, downloadUrl: text })),
    spatial: fc.record({
      bbox: fc.array(fc.integer({ min: -400, max: 400 }), { minLength: 4, maxLength: 4 }),
    }),
  });
  const property = fc.property(draft, (given) => {
    const document = DatasetDocument.parse(normaliseDataset(given));
    expect(normaliseDataset(document)).toEqual(document);
    expect(JSON.stringify(document)).not.toMatch(/\\u0000|\\u000b|\\ud800/);
    expect(new Set(document.contacts.map((contact) => JSON.stringify(contact))).size).toBe(
      document.contacts.length,
    );
  });
  fc.assert(property, { seed: 27, numRuns: 500 });
});

test.each([
  [
    [0, -90, 360, 90],
    [-180, -90, 180, 90],
  ],
  [
    [170, 10, 190, -10],
    [170, -10, -170, 10],
  ],
  [
    [-180.2, -90.1, 0, 0],
    [-180, -90, 0, 0],
  ],
  [[400_000, 5_000_000, 500_000, 6_000_000], undefined],
])("the box %j becomes %j", (bbox, expected) => {
  expect(normaliseDataset({ title: "T", spatial: { bbox } }).spatial?.bbox).toEqual(expected);
});
