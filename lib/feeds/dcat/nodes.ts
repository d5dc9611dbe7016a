import type { Name } from "@/lib/vocabulary/namespaces";

/** A `Name`, or a full IRI. */
export type Term = `${string}:${string}`;

export interface Literal {
  "@value": string;
  "@language"?: string;
  "@type"?: Term;
}

/** A node in compact JSON-LD, from which Turtle and RDF/XML are written too. With no `@id` it is blank. */
export interface Node {
  "@id"?: string;
  "@type"?: Name;
  [predicate: Term]: Value | Value[] | undefined;
}
export type Value = string | Literal | Node;

export const isLiteral = (value: Value): value is Literal => typeof value === "object" && "@value" in value;

export const isNode = (value: Value): value is Node => typeof value === "object" && !("@value" in value);

export function isBareLink(node: Node): boolean {
  for (const key in node) if (key !== "@id" && !isNothing(node[key as Term])) return false;
  return node["@id"] !== undefined;
}

const isNothing = (values: Node[Term]): boolean =>
  values === undefined || (Array.isArray(values) && values.length === 0);

export const typed = (value: string | number | undefined, type: Name): Literal | undefined =>
  value === undefined ? undefined : { "@value": String(value), "@type": type };

/** XML Schema's decimals have no exponent. */
export const decimal = (value: number | undefined): Literal | undefined =>
  typed(value?.toLocaleString("en", { useGrouping: false, maximumFractionDigits: 20 }), "xsd:decimal");

/** Each predicate with each of its values. */
export function statementsOf(node: Node): [Term, Value][] {
  const statements: [Term, Value][] = [];
  for (const key in node) {
    const values = node[key as Term];
    if (values === undefined || key[0] === "@") continue;
    for (const value of Array.isArray(values) ? values : [values]) statements.push([key as Term, value]);
  }
  return statements;
}

/** Sources write URLs with spaces and braces, which no RDF parser accepts in an IRI. */
export function link(url: string): Node;
export function link(url: string | undefined): Node | undefined;
export function link(url: string | undefined): Node | undefined {
  return url
    ? { "@id": url.replace(/[\s\p{Cc}<>"{}|^`\\]|%(?![\da-f]{2})/giu, encodeURIComponent) }
    : undefined;
}

const DATE_TYPES: Record<number, Name> = { 4: "xsd:gYear", 7: "xsd:gYearMonth", 10: "xsd:date" };

export function date(value: string | undefined): Literal | undefined {
  return value ? { "@value": value, "@type": DATE_TYPES[value.length] ?? "xsd:dateTime" } : undefined;
}

export const propertyValues = (extras: Record<string, string> = {}): Node[] =>
  Object.entries(extras).map(([name, value]) => ({
    "@type": "schema:PropertyValue",
    "schema:name": name,
    "schema:value": value,
  }));
