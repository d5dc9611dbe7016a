import fc from "fast-check";
import { expect, test } from "vitest";
import { BAD_BYTES, decodeReply, decodeText, replyDecoder } from "./decode-text";

const pieces = fc.array(fc.constantFrom("a", "é", "€", "𝄞", "\ufffd", 0xff, 0xc0), { maxLength: 30 });

test("bad bytes are marked and nothing else is, wherever a reply is cut", () => {
  fc.assert(
    fc.property(pieces, fc.array(fc.nat(6)), (parts, lengths) => {
      let bytes = Buffer.concat(
        parts.map((part) => (typeof part === "string" ? Buffer.from(part) : Buffer.of(part))),
      );
      const expected = parts.map((part) => (typeof part === "string" ? part : BAD_BYTES)).join("");
      expect(decodeReply(bytes)).toBe(expected);

      const decode = replyDecoder();
      let text = "";
      for (const length of lengths) {
        text += decode(bytes.subarray(0, length), true);
        bytes = bytes.subarray(length);
      }
      expect(text + decode(bytes, true) + decode(undefined, false)).toBe(expected);
    }),
    { seed: 16, numRuns: 500 },
  );
});

test("a user's file is refused whole", () => {
  expect(() => decodeText(Buffer.from("£3", "latin1"))).toThrow("not valid UTF-8");
  expect(decodeText(Buffer.from("£3", "latin1"), "latin1")).toBe("£3");
});
