import { expect, test } from "vitest";
import { linesOf } from "./in-words";

test("a box takes one line, and kept statements show without their syntax", () => {
  const statements = {
    "http://purl.org/dc/terms/identifier": [{ "@id": "https://ror.org/00example" }],
    "http://www.w3.org/2000/01/rdf-schema#label": [{ "@value": "Amt", "@language": "de" }],
  };
  expect(linesOf({ bbox: [5, 50, 6, 51], statements, extras: { statements: "3" } }).split("\n")).toEqual([
    "bbox: 5, 50, 6, 51",
    "identifier: https://ror.org/00example",
    "label: Amt",
    "label @language: de",
    "extras statements: 3",
    "",
  ]);
});
