import { z } from "zod";
import { cleanText } from "../text/clean-text";

// RDF, in JSON-LD's expanded form with linked nodes written in place. Blank nodes therefore have no labels.

export interface Literal {
  "@value": string;
  "@language"?: string;
  "@type"?: string;
}

/** What is said of one subject, by the IRI of each predicate. */
export interface Statements {
  [predicate: `${string}:${string}`]: Value[] | undefined;
}

export interface Description extends Statements {
  "@id"?: string;
  "@type"?: string[];
}

export type Value = Description | Literal;

/** Checks the outline alone. `cleanStatements` sees to the rest before any are stored. */
export const Statements = z
  .record(z.string(), z.array(z.record(z.string(), z.unknown())))
  .describe("What the source says that has no field here, as expanded JSON-LD") as z.ZodType<
  Statements,
  Statements
>;

export const isLiteral = (value: Value): value is Literal => "@value" in value;

export function predicatesOf(subject: Statements | undefined): [`${string}:${string}`, Value[]][] {
  return Object.entries(subject ?? {}).filter(([key, values]) => key[0] !== "@" && Array.isArray(values)) as [
    `${string}:${string}`,
    Value[],
  ][];
}

const IRI = /^[a-z][a-z\d+.-]*:\P{Cc}+$/iu;
const LANGUAGE_TAG = /^[a-z]{1,8}(?:-[a-z\d]{1,8})*$/;
const DEEPEST = 8;

const asIri = (value: unknown): string | undefined =>
  typeof value === "string" && IRI.test(value) ? cleanText(value) : undefined;

/** Sorted, with no blanks or repeats, and nothing that is not RDF. */
export function cleanStatements(subject: object | null | undefined, depth = 0): Statements | undefined {
  if (!subject || depth > DEEPEST) return undefined;
  const cleaned = predicatesOf(subject as Statements)
    .filter(([predicate]) => IRI.test(predicate))
    .map(([predicate, values]) => [predicate, inOrder(values.flatMap((one) => cleanValue(one, depth) ?? []))])
    .filter(([, values]) => values?.length)
    .sort(([a = ""], [b = ""]) => (a < b ? -1 : 1));
  return cleaned.length ? (Object.fromEntries(cleaned) as Statements) : undefined;
}

function cleanValue(value: Value | null, depth: number): Value | undefined {
  if (!value || typeof value !== "object") return undefined;
  if (isLiteral(value)) {
    const text = cleanText(String(value["@value"] ?? ""));
    const language = String(value["@language"] ?? "")
      .toLowerCase()
      .replace("_", "-");
    if (!text) return undefined;
    if (LANGUAGE_TAG.test(language)) return { "@value": text, "@language": language };
    const type = asIri(value["@type"]);
    return type && !type.endsWith("#langString") ? { "@value": text, "@type": type } : { "@value": text };
  }
  const id = asIri(value["@id"]);
  const types = [value["@type"]].flat().flatMap((type) => asIri(type) ?? []);
  const statements = cleanStatements(value, depth + 1);
  if (!id && !statements) return undefined;
  return { ...(id && { "@id": id }), ...(types.length > 0 && { "@type": types.sort() }), ...statements };
}

export function inOrder(values: Value[]): Value[] {
  if (values.length < 2) return values;
  const byText = new Map(values.map((value) => [JSON.stringify(value), value]));
  return [...byText].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, value]) => value);
}
