import { expect, test } from "vitest";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { parseStoredDocument } from "./read-document";

const BARE = {
  title: "Trees",
  keywords: [],
  themes: [],
  creators: [],
  contacts: [],
  languages: [],
  identifiers: [],
  distributions: [],
};

test("a stored document is read back byte for byte, whatever its extras are called", () => {
  const stored = JSON.stringify(BARE).replace(/}$/, ',"extras":{"__proto__":"kept","constructor":"too"}}');
  expect(JSON.stringify(parseStoredDocument(stored))).toBe(stored);
});

test("a number that a plug-in gave for a text is stored as text, and read so from format 1", () => {
  const untyped = { ...BARE, version: 2, keywords: [2024], distributions: [{ id: 7 }] };
  const expected = { version: "2", keywords: ["2024"], distributions: [{ id: "7" }] };
  expect(normaliseDataset(untyped as never)).toMatchObject(expected);
  expect(parseStoredDocument(JSON.stringify(untyped))).toMatchObject({ title: "Trees", ...expected });
});
