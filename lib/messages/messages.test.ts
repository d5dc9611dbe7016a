import fc from "fast-check";
import { expect, test } from "vitest";
import { message, sentences, verbatim } from "./message";
import { say } from "./say";
import { fromStored, sayStored, StoredMessage, toStored } from "./stored";

const anyText = fc.oneof(fc.string({ unit: "binary" }), fc.stringMatching(/^[{}<>'#"a-c:, ]*$/));

test("text in a parameter stays text, also after it was stored", () => {
  fc.assert(
    fc.property(anyText, anyText, (first, second) => {
      const both = sentences(verbatim(first), verbatim(second));
      expect(fromStored(toStored(both))).toEqual(both);
      expect(sayStored(toStored(both))).toBe(`${first} ${second}`);
    }),
    { seed: 14 },
  );
});

test("text that an earlier release stored shows as it is", () => {
  for (const text of ["Approved 2 datasets", '{"code":404}', '{"code":"x", and so on', "{count} <b>"]) {
    expect(sayStored(text)).toBe(text);
    expect(say(StoredMessage.parse(text))).toBe(text);
  }
});

test("a list is shown with commas", () => {
  expect(say(message("verbatim", { text: ["title", verbatim("keywords")] }))).toBe("title, keywords");
});
