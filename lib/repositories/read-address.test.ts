import { expect, test } from "vitest";
import { readAddress } from "./read-address";

test.each([
  "data.example.org",
  "data.example.org./csw?x=1",
  "bücher.example/daten",
  "example.xn--p1ai",
  "127.0.0.1/x",
  "[::1]:8080",
  "localhost",
  "intranet:8080/ckan",
])("%s is an address without its scheme", (typed) => expect(readAddress(typed).url).toBe(`https://${typed}`));

test("a host of one word needs its scheme, and a login may stand before a bare one", () => {
  expect(() => readAddress("intranet/ckan")).toThrow("Enter a web address");
  expect(readAddress("http://intranet/ckan").url).toBe("http://intranet/ckan");
  expect(readAddress("reader:p@ss@geo.example/csw").url).toBe("https://geo.example/csw");
});
