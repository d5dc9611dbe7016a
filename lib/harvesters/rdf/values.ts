import { addText, type Localised, mainText } from "../shared/localised";
import type { Description, Literal, Value } from "./graph";
import { iri, type Name } from "./vocabulary";

// Publisher, licence, format and theme can each be an IRI, a described node or a literal.

export const isLiteral = (value: Value): value is Literal => "@value" in value;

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
