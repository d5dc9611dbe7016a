import type { Store, Term } from "n3";
import { type Description, isLiteral, predicatesOf, type Value } from "@/lib/model/dataset/statements";
import { codesOf, plainForm } from "@/lib/repositories/fidelity/meaning";
import { iri, nameOf, RDF_TYPE } from "@/lib/vocabulary/namespaces";

export type Fate = "same" | "moved" | "lost";

const PARTS = [iri("dcat:distribution"), iri("dcat:accessService")];

const meaningOf = (text: string, property: string): string => codesOf(text, property)[0] ?? plainForm(text);

/** An IRI stands for its node. A blank node is all that is said of it. */
function textsOf(value: Value): string[] {
  if (isLiteral(value)) return value["@value"].trim() ? [value["@value"]] : [];
  return value["@id"] ? [value["@id"]] : predicatesOf(value).flatMap(([, values]) => values.flatMap(textsOf));
}

/**
 * What became of each statement about a record, its distributions and their services. One has gone out again
 * if all of its texts and IRIs have, and a text's language with it.
 */
export function fatesOf(source: Description, feed: Store, uri: string): { property: string; fate: Fate }[] {
  const reach = (term: Term, depth = 0): string[] => {
    if (term.termType === "Literal") return [term.value];
    const below = depth > 5 || (term.termType === "NamedNode" && isRecord(term)) ? [] : about(term);
    return [term.value, ...below.flatMap(({ object }) => reach(object, depth + 1))];
  };
  const about = (subject: Term | string) =>
    feed.getQuads(subject, null, null, null).filter(({ predicate }) => predicate.value !== RDF_TYPE);
  const isRecord = (term: Term): boolean =>
    feed.countQuads(term, iri("dct:identifier"), null, null) > 0 &&
    /\/datasets\/[\da-f-]{36}$/.test(term.value);
  // A link to another record of this catalog stands for the names that that one came with.
  const namesOf = (term: Term): string[] =>
    isRecord(term) ? feed.getObjects(term, iri("adms:identifier"), null).flatMap((one) => reach(one)) : [];
  const said = (term: Term): string[] =>
    [term, ...feed.getObjects(term, iri("owl:sameAs"), null)].flatMap(namesOf).concat(reach(term));

  function fates(node: Description, subjects: (Term | string)[]): { property: string; fate: Fate }[] {
    const quads = subjects.flatMap(about);
    return predicatesOf(node).flatMap(([predicate, values]) => {
      const property = nameOf(predicate) ?? predicate;
      const objects = quads.filter((quad) => quad.predicate.value === predicate).map(({ object }) => object);
      if (PARTS.includes(predicate))
        return values.flatMap((part) => (isLiteral(part) ? [] : fates(part, objects)));

      const holds = (terms: Term[], value: Value): boolean => {
        const language = isLiteral(value) && value["@language"];
        const tagged = terms.filter(
          (term) => !language || term.termType !== "Literal" || term.language === language,
        );
        const meanings = new Set(tagged.flatMap(said).map((text) => meaningOf(text, property)));
        return textsOf(value).every((text) => meanings.has(meaningOf(text, property)));
      };
      const anywhere = quads.map(({ object }) => object);
      return values
        .filter((value) => textsOf(value).length > 0)
        .map((value) => ({
          property,
          fate: holds(objects, value) ? "same" : holds(anywhere, value) ? "moved" : "lost",
        }));
    });
  }
  return fates(source, [uri]);
}
