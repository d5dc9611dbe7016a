import type { Name } from "@/lib/harvesters/rdf/vocabulary";

export interface Literal {
  "@value": string;
  "@language"?: string;
  "@type"?: Name;
}

/** A node in compact JSON-LD, from which Turtle and RDF/XML are written too. With no `@id` it is blank. */
export interface Node {
  "@id"?: string;
  "@type"?: Name;
  [predicate: Name]: Value | Value[] | undefined;
}
export type Value = string | Literal | Node;

export const isLiteral = (value: Value): value is Literal => typeof value === "object" && "@value" in value;

/** Each predicate with each of its values. */
export function statementsOf(node: Node): [Name, Value][] {
  const statements: [Name, Value][] = [];
  for (const key in node) {
    const values = node[key as Name];
    if (values === undefined || key[0] === "@") continue;
    for (const value of Array.isArray(values) ? values : [values]) statements.push([key as Name, value]);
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
