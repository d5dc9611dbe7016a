import { Parser, type Quad, type Term } from "n3";
import { TURTLE_PREFIXES, turtleDataset } from "./dcat";
import { type MockProtocol, notFound } from "./source";

const BASE = "https://data.example.org/";

export interface SparqlTerm {
  type: string;
  value: string;
  "xml:lang"?: string;
}
export type SparqlRow = Record<string, SparqlTerm>;

/** What a store holds, as far as the harvester's queries can see. */
export interface Store {
  count(): number;
  namesAfter(name: string | undefined): string[];
  describe(name: string): SparqlRow[];
  /** Told of each group that one query asks about. */
  weigh?(names: string[]): void;
}

/** Answers the few shapes of query that the harvester sends. A real engine is left to the interop tests. */
export function answer(query: string, store: Store): object {
  const rows = (bindings: SparqlRow[]) => ({ head: { vars: [] }, results: { bindings } });
  if (query.startsWith("ASK")) return { head: {}, boolean: true };
  if (query.includes("COUNT(")) {
    return rows([
      { n: { type: "typed-literal", value: String(query.includes("isBlank") ? 0 : store.count()) } },
    ]);
  }
  const described = /VALUES \?d \{ <(.*?)> \}/.exec(query)?.[1];
  if (described) store.weigh?.(described.split("> <"));
  if (described) return rows(described.split("> <").flatMap((name) => store.describe(name)));

  const names = store.namesAfter(/CONCAT\(STR\(\?d\),""\) > "(.*?)"/.exec(query)?.[1]);
  return rows(
    names.slice(0, Number(/LIMIT (\d+)/.exec(query)?.[1])).map((value) => ({ d: { type: "uri", value } })),
  );
}

function pathsFrom(name: string, quads: Quad[]): SparqlRow[] {
  const term = ({ termType, value }: Term): SparqlTerm => ({
    type: termType === "NamedNode" ? "uri" : termType === "Literal" ? "literal" : "bnode",
    value,
  });
  return quads
    .filter(({ subject }) => subject.value === name)
    .flatMap(({ subject, predicate, object }): SparqlRow[] => {
      const row = { d: term(subject), p: term(predicate), o: term(object) };
      const further = quads.filter((quad) => quad.subject.equals(object));
      return further.length
        ? further.map((quad) => ({ ...row, p2: term(quad.predicate), o2: term(quad.object) }))
        : [row];
    });
}

export default {
  path: "/sparql",
  handler: (catalog) => (url, response) => {
    const query = url.searchParams.get("query");
    if (url.pathname !== "/sparql" || !query) return notFound(response);
    return answer(query, {
      count: () => catalog.records.length,
      namesAfter(name) {
        const start = name ? catalog.indexAfter(name.slice(BASE.length)) : 0;
        return catalog
          .send(catalog.records.slice(start, start + catalog.pageSize), { light: true })
          .map(({ id }) => BASE + id);
      },
      weigh: (names) =>
        void catalog.send(names.flatMap((name) => catalog.find(name.slice(BASE.length)) ?? [])),
      describe(name) {
        const record = catalog.find(name.slice(BASE.length));
        return record ? pathsFrom(name, new Parser().parse(TURTLE_PREFIXES + turtleDataset(record))) : [];
      },
    });
  },
} satisfies MockProtocol;
