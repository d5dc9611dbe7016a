import { expect, test } from "vitest";
import { anyUri } from "./markup";

test.each([
  ["https://example.org/a?b=%20#c", "https://example.org/a?b=%20#c"],
  ["https://example.org/a b[1]%zz#a#b", "https://example.org/a%20b%5B1%5D%25zz#a%23b"],
  ["http://[2001:db8::1]:80/[a]", "http://[2001:db8::1]:80/%5Ba%5D"],
  ["http://a:b:c/", undefined],
])("%s goes out as %s", (url, written) => {
  expect(anyUri(url)).toBe(written);
});
