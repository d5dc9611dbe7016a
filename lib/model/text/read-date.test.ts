import fc from "fast-check";
import { expect, test } from "vitest";
import { normaliseDate } from "./dates";
import { readDate } from "./read-date";

test.each([
  ["4/23/2014", "2014-04-23"],
  ["23/04/2014", "2014-04-23"],
  ["23-4-2014", "2014-04-23"],
  ["3.4.2014", "2014-04-03"],
  ["3/3/2014", "2014-03-03"],
  ["03/2012", "2012-03"],
  ["March 2012", "2012-03"],
  ["Sep. 5th, 2014", "2014-09-05"],
  ["23-Apr-2014", "2014-04-23"],
  ["1. März 2020", "2020-03-01"],
  ["2 de mayo de 2020", "2020-05-02"],
  ["Wednesday, April 23, 2014", "2014-04-23"],
  ["4/23/2014 12:05 AM", "2014-04-23T00:05:00Z"],
  ["4/23/2014 1:05:09 pm", "2014-04-23T13:05:09Z"],
  ["2020/01/13 10:00:00+01", "2020-01-13T09:00:00Z"],
  ["20140423T103000Z", "2014-04-23T10:30:00Z"],
])("%s is %s", (text, date) => expect(readDate(text)).toBe(date));

test.each([
  "3/4/2014",
  "4/23/14",
  "31/02/2014",
  "13/13/2014",
  "Spring 2014",
  "Marzipan 2014",
  "23 April",
  "4/23/2014 25:00",
])("%s is no date", (text) => expect(readDate(text)).toBeUndefined());

test("a day in either order is read as itself or not at all", () => {
  fc.assert(
    fc.property(fc.date({ min: new Date("1800"), max: new Date("2200"), noInvalidDate: true }), (date) => {
      const [year, month, day] = date.toISOString().slice(0, 10).split("-");
      const expected = Number(day) > 12 || day === month ? `${year}-${month}-${day}` : undefined;
      expect([readDate(`${day}/${month}/${year}`), readDate(`${month}/${day}/${year}`)]).toEqual([
        expected,
        expected,
      ]);
    }),
    { seed: 16 },
  );
});

test("whatever is read is in the stored form", () => {
  const parts = fc.array(fc.constantFrom(..."1 12 31 2014 May / . - : T Z pm +01".split(" "), " "), {
    maxLength: 12,
  });
  fc.assert(
    fc.property(parts, (text) => {
      expect(normaliseDate(readDate(text.join("")))).toBe(readDate(text.join("")));
    }),
    { seed: 16, numRuns: 2000 },
  );
});
