import { readDate } from "../../model/text/read-date";
import { isUrl, languageOf } from "../../vocabulary/code-lists";
import { findLanguage } from "../../vocabulary/languages";
import type { Find, Term } from "../../vocabulary/terms";
import { iri, type Name } from "../../vocabulary/namespaces";
import { addText, type Localised, mainText } from "../shared/localised";
import { type Description, isLiteral, type Value } from "../../model/dataset/statements";

// Publisher, licence, format and theme can each be an IRI, a described node or a literal.

/** The values of the first of these predicates that has any. */
export function valuesOf(node: Value | undefined, ...names: Name[]): Value[] {
  for (const name of names) {
    const values = (node as Description | undefined)?.[iri(name) as Name];
    if (values) return values;
  }
  return [];
}

export function localisedOf(node: Value | undefined, ...names: Name[]): Localised {
  const texts: Localised = new Map();
  for (const name of names) {
    for (const value of valuesOf(node, name)) {
      if (isLiteral(value)) addText(texts, value["@language"] ?? "", value["@value"]);
    }
    if (texts.size) break;
  }
  return texts;
}

/** A literal's text or a node's IRI. */
export function plainOf(value: Value | undefined): string | undefined {
  return value && (isLiteral(value) ? value["@value"] : value["@id"])?.trim();
}

export const uriOf = (value: Value | undefined): string | undefined =>
  value && !isLiteral(value) ? value["@id"] : undefined;

export function plainsOf(node: Value | undefined, ...names: Name[]): string[] {
  return valuesOf(node, ...names)
    .map(plainOf)
    .filter((text): text is string => !!text);
}

/** A literal's text, or what a node is called. */
export function labelOf(value: Value | undefined, languages?: readonly string[]): string | undefined {
  if (!value || isLiteral(value)) return plainOf(value);
  return mainText(
    localisedOf(
      value,
      "foaf:name",
      "vcard:fn",
      "skos:prefLabel",
      "dct:title",
      "rdfs:label",
      "schema:name",
      "rdf:value",
    ),
    languages,
  );
}

/** One label for each value. Literals that repeat in several languages are read in one of them. */
export function labelsOf(values: Value[], languages?: readonly string[]): string[] {
  const texts: Localised = new Map();
  for (const value of values) if (isLiteral(value)) addText(texts, value["@language"] ?? "", value["@value"]);
  const main = mainText(texts, languages);
  const literals = [...texts.values()].find(([first]) => first === main) ?? [];
  const nodes = values.flatMap((value) =>
    isLiteral(value) ? [] : (labelOf(value, languages) ?? plainOf(value) ?? []),
  );
  return [...literals, ...nodes];
}

/** For values from a code list, where an IRI says more than a label in some language. */
export function codesOf(node: Value | undefined, ...names: Name[]): string[] {
  return valuesOf(node, ...names).flatMap((value) => {
    const id = plainOf(value);
    const isKnown = id && /europa\.eu|iana\.org|loc\.gov|purl\.org|spdx\.org/.test(id);
    return (isKnown ? id : (labelOf(value) ?? id)) ?? [];
  });
}

/** Earliest first. */
export function datesOf(node: Value, ...names: Name[]): string[] {
  return plainsOf(node, ...names)
    .flatMap((text) => readDate(text) ?? [])
    .sort();
}

export const areDates = (values: Value[]): boolean =>
  values.length === 1 && values.every((value) => readDate(plainOf(value)));

export const areLinks = (values: Value[]): boolean => values.every((value) => isUrl(plainOf(value) ?? ""));

/** A feed may give a code, and under a looser property the words that it stands for. */
export function codesOrWords(node: Value, coded: Name, loose: Name, find: Find<Term>): string[] {
  const words = codesOf(node, loose);
  const spelt = codesOf(node, coded).map((code) => words.find((word) => isSame(word, code)) ?? code);
  return [...new Set([...spelt, ...words])];

  function isSame(word: string, code: string): boolean {
    return find(word) !== undefined && find(word) === find(code);
  }
}

export const languagesOf = (node: Value): string[] =>
  codesOrWords(node, "dct:language", "dc:language", findLanguage).map(languageOf);

export const extrasIn = (node: Value): Record<string, string | undefined> =>
  Object.fromEntries(
    valuesOf(node, "schema:additionalProperty").map((property) => [
      plainsOf(property, "schema:name")[0] ?? "",
      plainsOf(property, "schema:value")[0],
    ]),
  );
