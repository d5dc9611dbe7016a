import fc from "fast-check";
import { expect, it } from "vitest";
import { quoted } from "@/lib/harvesters/ckan/options";
import { AppError } from "@/lib/model/errors";
import { parseSolrQuery } from "./solr-query";

it("reads back any quoted value", () => {
  const property = fc.property(fc.string(), (value) => {
    expect(parseSolrQuery(`tags:${quoted(value)}`)).toEqual({ all: [{ any: [{ field: "tags", value }] }] });
  });
  fc.assert(property, { seed: 7 });
});

it("reads any jumble or refuses it, and never fails in another way", () => {
  const parts = fc.constantFrom(...'()[]{}"\\+-*: ', "id:", " OR ", " AND ", "NOT ", " TO ", "a");
  const property = fc.property(fc.string({ unit: parts, maxLength: 60 }), (text) => {
    try {
      expect(parseSolrQuery(text)).toHaveProperty("all");
    } catch (error) {
      expect(error).toBeInstanceOf(AppError);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
  expect(() => parseSolrQuery("(".repeat(5000))).toThrow(/nested/);
});
