import fc from "fast-check";
import { expect, test } from "vitest";
import { importEntry } from "@/lib/harvest/listing/import-entry";
import schemaOrg from ".";
import { datasetsIn } from "./json-ld";

const SEEDED = { seed: 17, numRuns: 300 };
const names = (list: string) => fc.constantFrom(...list.split(" "));

test("no shape of any value makes the mapping crash", () => {
  const inner = names(
    "@id @type @value @list name url geo box polygon latitude identifier roleName creator field value",
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, 0, "", "text", "1 2 3 4", "2001/..", "https://example.org/a"),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(inner, tie("value"), { maxKeys: 4 }),
    ),
  }));
  const outer = names(
    "description keywords about creator publisher funding license spatialCoverage temporalCoverage identifier " +
      "url image citation inLanguage distribution recordSet additionalProperty contactPoint conformsTo",
  );
  fc.assert(
    fc.property(fc.dictionary(outer, value), (members) => {
      const raw = { page: "https://example.org/", dataset: { ...members, name: "A" } };
      const item = importEntry(schemaOrg, { url: raw.page, options: {} }, { remoteId: "a", raw });
      // Only files that cannot be read may fail a record.
      expect(item.kind === "failed" ? (item.field ?? item.trace) : "distribution").toBe("distribution");
    }),
    SEEDED,
  );
});

test("nodes that all point to each other are written in place only so far", () => {
  const pointers = Array.from({ length: 200 }, (_, index) => ({ "@id": `#${index}` }));
  const people = pointers.map((pointer) => ({ ...pointer, name: "Someone", knows: pointers.slice(0, 30) }));
  const [dataset] = datasetsIn([{ "@graph": [{ "@type": "Dataset", creator: pointers }, ...people] }]);
  const creators = dataset?.creator as { name?: string }[];
  expect(creators.filter(({ name }) => name)).toHaveLength(200);
  expect(JSON.stringify(dataset).length).toBeLessThan(2 ** 20);

  const offices = pointers.map((pointer) => ({ ...pointer, affiliation: pointers }));
  expect(() => datasetsIn([[{ "@type": "Dataset", creator: pointers }, ...offices]])).toThrow("limit");
});
