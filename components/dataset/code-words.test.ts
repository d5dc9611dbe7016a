import { expect, test } from "vitest";
import { durationInWords, headingFor } from "./code-words";

test.each([
  ["PT15M", "15 minutes"],
  ["P1M", "1 month"],
  ["P1DT12H", "1 day 12 hours"],
  ["PT0.0005S", "0.0005 seconds"],
  ["P0Y0M7D", "7 days"],
  ["P0D", "P0D"],
  ["hourly", "hourly"],
])("the duration %s reads %s", (duration, words) => {
  expect(durationInWords(duration, "en")).toBe(words);
});

test.each([
  ["inSeries", "In the series"],
  ["http://www.iana.org/assignments/relation/related", "Related"],
  ["http://www.w3.org/ns/prov#wasRevisionOf", "Was revision of"],
  ["OGC:WMS", "OGC:WMS"],
])("the relation %s is headed %s", (code, heading) => {
  expect(headingFor(code, { inSeries: "In the series" })).toBe(heading);
});
