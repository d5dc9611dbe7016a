import type { BoundingBox } from "@/lib/model/dataset/dataset";
import type { Facet } from "@/lib/model/search/facets";

/** From `from` up to but not including `until`. An end that is left out is open. */
export interface Span<Value> {
  from?: Value;
  until?: Value;
}

/**
 * What every filter syntax is parsed to. It is plain data, so its JSON names a selection. A test of something
 * that a dataset lacks fails, and `not` is then true.
 */
export type FilterTree =
  | { op: "and" | "or"; of: FilterTree[] }
  | { op: "not"; of: FilterTree }
  /** Has any of the values. A facet's are compared whatever their case. */
  | { op: "is"; field: Facet | "id" | "identifier"; values: string[] }
  /** In epoch milliseconds: the publisher's date, its last change here, or any moment that its data covers. */
  | ({ op: "during"; field: "modified" | "changed" | "temporal" } & Span<number>)
  | ({ op: "between"; field: "id" } & Span<string>)
  /** Holds these words and phrases, as search reads them. */
  | { op: "words"; text: string }
  | { op: "overlaps"; bbox: BoundingBox }
  /** Has a relation: of any of these types, and to this dataset, where they are given. */
  | { op: "related"; types?: string[]; id?: string }
  | DocumentTest;

/** Of something that search does not keep in memory. One of its values must fit the pattern and lie in the span. */
export interface DocumentTest extends Span<number> {
  op: "document";
  property: string;
  like?: string;
}

export function documentTestsIn(tree: FilterTree): DocumentTest[] {
  if (tree.op === "document") return [tree];
  return "of" in tree ? [tree.of].flat().flatMap(documentTestsIn) : [];
}

export const EVERYTHING: FilterTree = { op: "and", of: [] };
export const NOTHING: FilterTree = { op: "or", of: [] };

export const isEverything = (tree: FilterTree): boolean => tree.op === "and" && tree.of.length === 0;

export const not = (tree: FilterTree): FilterTree => (tree.op === "not" ? tree.of : { op: "not", of: tree });

/** Exclusions are gathered, so that `anyOf` can join them. */
export function allOf(trees: readonly FilterTree[]): FilterTree {
  const parts = trees.flatMap((tree) => (tree.op === "and" ? tree.of : tree));
  const excluded = parts.flatMap((part) => (part.op === "not" ? part.of : []));
  const of = parts.filter(({ op }) => op !== "not");
  if (excluded.length > 0) of.push(not(anyOf(excluded)));
  return of.length === 1 ? of[0]! : { op: "and", of };
}

/** Values of one field are joined, so that a long list of them costs one pass over the catalog. */
export function anyOf(trees: readonly FilterTree[]): FilterTree {
  const of: FilterTree[] = [];
  const lists = new Map<string, string[]>();
  for (const part of trees.flatMap((tree) => (tree.op === "or" ? tree.of : tree))) {
    if (part.op !== "is") of.push(part);
    else if (lists.has(part.field)) lists.get(part.field)?.push(...part.values);
    else {
      const values = [...part.values];
      lists.set(part.field, values);
      of.push({ ...part, values });
    }
  }
  return of.length === 1 ? of[0]! : { op: "or", of };
}

/** How many passes over the catalog it takes. */
export function costOf(tree: FilterTree): number {
  if (!("of" in tree)) return 1;
  return tree.op === "not" ? costOf(tree.of) : tree.of.reduce((sum, part) => sum + costOf(part), 0) || 1;
}
