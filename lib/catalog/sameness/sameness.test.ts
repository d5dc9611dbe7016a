import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findHarvester } from "@/lib/harvesters/registry";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { essenceOf, isSameEssence } from "./essence";
import { compareDocuments, rulesForOriginals } from "./noise";
import { diffOriginals, isSameOriginal } from "./originals";

const original = (record: unknown) =>
  typeof record === "string"
    ? { mediaType: record.startsWith("<") ? "application/xml" : "text/plain", text: record }
    : { mediaType: "application/json", text: JSON.stringify(record) };

async function compare(protocol: string, before: unknown, after: unknown) {
  const rules = rulesForOriginals((await findHarvester(protocol)).noise ?? [], []);
  const sides = [original(before), original(after), rules] as const;
  return { isSame: await isSameOriginal(...sides), changes: await diffOriginals(...sides) };
}

describe("in an original", () => {
  test.each<[string, string, unknown, unknown]>([
    ["key order and blanks", "dcat", { a: 1, b: "x", c: null }, { b: "x", a: 1, d: [] }],
    ["the order of a set", "dcat", { a: ["x", { y: 1 }] }, { a: [{ y: 1 }, "x"] }],
    ["counters", "dcat", { viewCount: 1, page_views: { total: "3" } }, { viewCount: 2, downloads: 8 }],
    ["a date of change", "dcat", { dataUpdated: "2024-01-01" }, { dataUpdated: "2024-01-02" }],
    ["a blank node's label", "sparql", { p: [{ "@id": "nodeID://b1" }] }, { p: [{ "@id": "nodeID://b2" }] }],
    [
      "prefixes, spaces, comments and GML ids",
      "csw",
      '<a:r xmlns:a="x" xmlns:gml="g"><a:t gml:id="d1" xsi:type="a:T">One two</a:t></a:r>',
      '<r xmlns="x" xmlns:gml="g">\n <!-- 3 ms --><t xsi:type="T" gml:id="d9">One\n two</t>\n</r>',
    ],
    [
      "GeoNetwork's bookkeeping",
      "csw",
      "<Record><t>A</t></Record>",
      "<Record><t>A</t><info><edit>true</edit></info></Record>",
    ],
    [
      "a datestamp",
      "oai-pmh",
      "<h><datestamp>2024-01-01</datestamp></h>",
      "<h><datestamp>2024-02-01</datestamp></h>",
    ],
    [
      "a live layer's times",
      "ows",
      "<L><Dimension>2024/2025</Dimension></L>",
      "<L><Dimension>2024/2026</Dimension></L>",
    ],
    [
      "the server's version",
      "arcgis",
      { currentVersion: 10.9 },
      { currentVersion: 11.1, editingInfo: { a: 1 } },
    ],
    [
      "observations",
      "sensorthings",
      { phenomenonTime: "a/b" },
      { phenomenonTime: "a/c", "Datastreams@iot.count": 2 },
    ],
    [
      "the syntax of SDMX-ML",
      "sdmx",
      { artefact: '<D id="a" v="1"/>' },
      { artefact: '<D v="1" id="a"></D>' },
    ],
  ])("%s is noise", async (_what, protocol, before, after) => {
    expect(await compare(protocol, before, after)).toEqual({ isSame: true, changes: [] });
  });

  test.each<[string, unknown, unknown, string, string?, string?]>([
    [
      "words under a counter's name",
      { views: "None" },
      { views: "Call Erika" },
      "views",
      "None",
      "Call Erika",
    ],
    ["a number that is data", { interviews: 10 }, { interviews: 12 }, "interviews", "10", "12"],
    ["a chosen date", { embargo: "2024-01-01T00:00:00Z" }, { embargo: "2025-01-01" }, "embargo"],
    ["the order of coordinates", { at: [1, 2] }, { at: [2, 1] }, "at", "1, 2", "2, 1"],
    [
      "an extra",
      { extras: [{ key: "a", value: "x" }] },
      { extras: [{ key: "a", value: "y" }] },
      "extras (a) / value",
    ],
    [
      "an attribute",
      '<r><t a="1">x</t><t>z</t></r>',
      '<r><t a="2">x</t><t>z</t></r>',
      "r / t / @a",
      "1",
      "2",
    ],
    ["a line of a plug-in's own format", "one", "two", "line", "one", "two"],
  ])("%s is a change", async (_what, was, is, path, before, after) => {
    expect(await compare("dcat", was, is)).toMatchObject({
      isSame: false,
      changes: [{ path, ...(before && { before, after }) }],
    });
  });
});

const says = (predicate: string, value: string) => ({
  statements: { [`https://example.org/ns#${predicate}`]: [{ "@value": value }] },
});
const named = (...names: string[]) => names.map((name) => ({ name }));

test.each([
  [
    "none",
    { keywords: ["a", "b"], contacts: named("A", "B") },
    { keywords: ["b", "a"], contacts: named("B", "A") },
  ],
  [
    "none",
    { translations: { de: { keywords: ["a", "b"] } } },
    { translations: { de: { keywords: ["b", "a"] } } },
  ],
  ["none", says("downloadCount", "1"), says("downloadCount", "2")],
  ["dates", { modified: "2024" }, { modified: "2025-01-01" }],
  ["dates", { distributions: [{ id: "1" }] }, { distributions: [{ id: "1", modified: "2024-01-01" }] }],
  ["dates", says("modified", "2024-01-01"), says("modified", "2024-01-02")],
  ["content", { creators: named("A", "B") }, { creators: named("B", "A") }],
  ["content", { issued: "2024-01-01T10:00:00Z" }, { issued: "2024-01-01T11:00:00Z" }],
  ["content", { extras: { modified: "By hand" } }, { extras: { modified: "By machine" } }],
  ["content", { spatial: { bbox: [1, 1, 2, 2] } }, { spatial: { bbox: [2, 1, 1, 2] } }],
])("documents differ in %s: %j", (difference, before, after) => {
  const [was, is] = [before, after].map((draft) => normaliseDataset({ title: "Trees", ...draft }));
  expect(compareDocuments(was!, is!)).toBe(difference);
});

test("comparing part by part gives the answer of comparing whole essences", () => {
  const rules = rulesForOriginals(["a/noisy"], []);
  const { record } = fc.letrec((tie) => ({
    record: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, "", "x", "2024-01-01T10:00:00Z"),
      fc.array(tie("record"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("a", "noisy", "views", "constructor"), tie("record"), { maxKeys: 2 }),
      fc.record({ key: fc.constantFrom("a", "noisy"), value: tie("record") }),
    ),
  }));
  const whole = (value: unknown) => JSON.stringify(essenceOf(value, rules));
  const agrees = (one, other) => isSameEssence(one, other, rules) === (whole(one) === whole(other));
  fc.assert(fc.property(record, record, agrees), { seed: 2027, numRuns: 20_000 });
});
