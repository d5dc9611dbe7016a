import fc from "fast-check";
import { expect, it } from "vitest";
import { quoted } from "@/lib/harvesters/ckan/options";
import { AppError } from "@/lib/model/errors";
import { parseSolrQuery } from "./solr-query";

const parse = (text: string) =>
  parseSolrQuery(text, (_field, value) => ({ op: "is", field: "keyword", values: [String(value)] }));

it("reads back any quoted value", () => {
  const property = fc.property(fc.string(), (value) => {
    expect(parse(`tags:${quoted(value)}`)).toMatchObject({ values: [value] });
  });
  fc.assert(property, { seed: 7 });
});

it("reads any jumble or refuses it, and never fails in another way", () => {
  const parts = fc.constantFrom(...'()[]{}"\\+-*: ', "id:", " OR ", " AND ", "NOT ", " TO ", "a");
  const property = fc.property(fc.string({ unit: parts, maxLength: 60 }), (text) => {
    try {
      expect(parse(text)).toHaveProperty("op");
    } catch (error) {
      expect(error).toBeInstanceOf(AppError);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
  expect(() => parse("(".repeat(5000))).toThrow(/nested/);
});
