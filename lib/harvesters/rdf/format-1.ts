import { type Description, inOrder, isLiteral, predicatesOf } from "../../model/dataset/statements";
import { iri, type Name } from "../../vocabulary/namespaces";

/** Format 1 described a dataset, what that links to, and what those link to. It only named the nodes beyond. */
const DEPTH = 2;

/** A description as format 1 would have stored it. It also only named the objects of `unfollowed`. */
export function asInFormat1(node: Description, unfollowed: readonly Name[] = [], depth = 0): Description {
  const named: Description = node["@id"] ? { "@id": node["@id"] } : {};
  if (depth > DEPTH) return named;
  const statements = predicatesOf(node).map(([predicate, values]) => {
    const next = unfollowed.some((name) => iri(name) === predicate) ? Infinity : depth + 1;
    const cut = values.map((value) => (isLiteral(value) ? value : asInFormat1(value, unfollowed, next)));
    return [predicate, inOrder(cut)];
  });
  return { ...node, ...(Object.fromEntries(statements) as Description) };
}
