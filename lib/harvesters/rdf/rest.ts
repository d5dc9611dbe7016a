import {
  type Description,
  isLiteral,
  predicatesOf,
  type Statements,
  type Value,
} from "../../model/dataset/statements";
import { iri, type Name, RDF_TYPE } from "../../vocabulary/namespaces";

// What a record says that its fields cannot hold. A property is kept whole or not at all, so that a feed can
// write it in place of the field.

/** Whether a field holds all that these values say. */
export type Fits = (values: Value[]) => boolean;

export const always: Fits = () => true;
export const single: Fits = (values) => values.length === 1;

const isPlain = (value: Value): boolean =>
  isLiteral(value) ? !value["@language"] : predicatesOf(value).length === 0;

/** Links, and texts with no language. */
export const plain: Fits = (values) => values.every(isPlain);

/** Nodes with no more than these properties, each of which has one plain value. */
export function only(...names: Name[]): Fits {
  const known = new Set(names.map(iri));
  return (values) =>
    values.every((value) =>
      isLiteral(value)
        ? isPlain(value)
        : predicatesOf(value).every(([name, parts]) => known.has(name) && single(parts) && plain(parts)),
    );
}

export const both =
  (one: Fits, other: Fits): Fits =>
  (values) =>
    one(values) && other(values);

export const onePlain = both(single, plain);

/** Returns a reader of what is left of a node of these types, once its fields have been read. */
export function restReader(
  types: Name[],
  fields: Partial<Record<Name, Fits>>,
): (node: Value, unread?: Name[]) => Statements | undefined {
  const implied = new Set(types.map(iri));
  const tests = new Map(Object.entries(fields).map(([name, fits]) => [iri(name as Name), fits]));

  return (node, unread = []) => {
    if (isLiteral(node)) return undefined;
    const rest = predicatesOf(node).filter(
      ([predicate, values]) =>
        !tests.get(predicate)?.(values) || unread.some((name) => iri(name) === predicate),
    );
    const otherTypes = node["@type"]?.filter((type) => !implied.has(type)) ?? [];
    if (otherTypes.length > 0) rest.push([RDF_TYPE as Name, otherTypes.map((type) => ({ "@id": type }))]);
    return rest.length > 0 ? Object.fromEntries(rest.map(withNames)) : undefined;
  };
}

/** A feed may describe a thing as a blank node that is the same as its IRI, and on its next page under the IRI. */
export function named(value: Value): Value {
  if (isLiteral(value) || value["@id"]) return value;
  const { [iri("owl:sameAs") as Name]: [same, another] = [], ...rest } = value;
  const id = same && !another && !isLiteral(same) ? same["@id"] : undefined;
  return id ? { ...(rest as Description), "@id": id } : value;
}

function withNames([predicate, values]: [string, Value[]]): [string, Value[]] {
  const inner = (node: Value): Value =>
    isLiteral(node) ? node : { ...node, ...Object.fromEntries(predicatesOf(node).map(withNames)) };
  return [predicate, values.map(named).map(inner)];
}
