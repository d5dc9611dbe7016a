import fc from "fast-check";
import { expect, it } from "vitest";
import { parseXml } from "@/lib/xml/parse";
import { element, xmlText } from "../xml";
import { readCql } from "./cql";
import { CswException } from "./exception";
import { readFilter } from "./ogc-filter";

type Written = { cql: string; xml: string };

const leaf = fc
  .tuple(
    fc.constantFrom("dc:title", "Subject", "apiso:Type"),
    fc.constantFrom(["=", "EqualTo"], ["<>", "NotEqualTo"], ["like", "Like"]),
    fc.string({ unit: fc.constantFrom(..."a%_'\"(<&é"), minLength: 1, maxLength: 5 }),
  )
  .map(([name, [sign, operator], value]) => ({
    cql: `${name} ${sign} '${value.replaceAll("'", "''")}'`,
    xml: element(`PropertyIs${operator}`, element("PropertyName", name) + element("Literal", xmlText(value))),
  }));

const { constraint } = fc.letrec<{ constraint: Written }>((tie) => ({
  constraint: fc.oneof(
    { maxDepth: 3 },
    leaf,
    tie("constraint").map(({ cql, xml }) => ({ cql: `NOT (${cql})`, xml: element("Not", xml) })),
    fc
      .tuple(fc.constantFrom("And", "Or"), fc.array(tie("constraint"), { minLength: 2, maxLength: 3 }))
      .map(([operator, parts]) => ({
        cql: parts.map(({ cql }) => `(${cql})`).join(` ${operator} `),
        xml: element(operator, parts.map(({ xml }) => xml).join("")),
      })),
  ),
}));

it("reads a constraint to one tree from CQL and from a filter", () => {
  fc.assert(
    fc.property(constraint, ({ cql, xml }) => {
      expect(readCql(cql)).toEqual(readFilter(parseXml(element("Filter", xml))));
    }),
    { seed: 3, numRuns: 300 },
  );
});

it("binds AND before OR", () => {
  expect(readCql("title='a' or title='b' and title='c'")).toEqual(
    readCql("title='a' or (title='b' and title='c')"),
  );
});

it("reads CQL that is cut short anywhere, or refuses it", () => {
  fc.assert(
    fc.property(constraint, fc.nat(), ({ cql }, cut) => {
      try {
        expect(readCql(cql.slice(0, cut % cql.length))).toHaveProperty("op");
      } catch (error) {
        expect(error).toBeInstanceOf(CswException);
      }
    }),
    { seed: 4, numRuns: 300 },
  );
});
