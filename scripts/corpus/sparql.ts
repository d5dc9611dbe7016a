import sparql from "@/lib/harvesters/sparql";
import { select } from "@/lib/harvesters/sparql/select";
import { createHttpClient } from "@/lib/http/client";
import { answer, type SparqlRow } from "@/test/sources/sparql";
import { type Handler, serve } from "@/test/support/serve";
import { type CheckResult, type CorpusCheck, type CorpusFile, differences } from "./check";
import { type ExpectedCatalog, firstTitleProblems } from "./expected-catalog";
import { harvestServed } from "./harvest-served";

interface Expected extends ExpectedCatalog {
  status?: number;
  headers?: Record<string, string>;
  bindings?: number;
  vars?: string[] | null;
}

const COLUMNS: Record<string, string> = {
  title: "http://purl.org/dc/terms/title",
  issued: "http://purl.org/dc/terms/issued",
  modified: "http://purl.org/dc/terms/modified",
  name: "http://schema.org/name",
  desc: "http://schema.org/description",
};

export default {
  protocol: "sparql",
  async check(file) {
    const { name, bytes, expected } = file;
    const verbatim: Handler = (_url, response) =>
      response.writeHead(expected.status ?? 200, expected.headers).end(bytes);
    if (!name.endsWith(".srj")) return harvest(verbatim, file);

    // A recorded answer belongs to someone else's query. It is read as it stands, then served as a store.
    const server = await serve(verbatim);
    const read = await select(createHttpClient(), server.url, "")
      .catch(() => undefined)
      .finally(server.close);
    const capped = !!expected.headers?.["X-SPARQL-MaxRows"];
    const problems = differences({
      bindings: [read?.rows.length ?? 0, expected.bindings],
      capped: [read?.capped ?? false, capped],
    });
    if (capped || expected.datasets === 0) return { items: [], problems };

    const result = await harvest(
      storeOf(JSON.parse(bytes.toString()).results.bindings, expected.vars?.[0] ?? ""),
      file,
    );
    return { ...result, problems: [...problems, ...result.problems] };
  },
} satisfies CorpusCheck<Expected>;

function storeOf(rows: SparqlRow[], key: string): Handler {
  const names = [...new Set(rows.map((row) => row[key]?.value ?? ""))].sort();
  const describe = (name: string): SparqlRow[] =>
    rows
      .filter((row) => row[key]?.value === name)
      .flatMap((row) => Object.entries(row))
      .flatMap(([column, o]) => {
        const predicate = COLUMNS[column];
        return predicate ? { d: { type: "uri", value: name }, p: { type: "uri", value: predicate }, o } : [];
      });
  return ({ searchParams }) =>
    answer(searchParams.get("query") ?? "", {
      count: () => names.length,
      namesAfter: (after = "") => names.filter((name) => name > after),
      describe,
    });
}

async function harvest(handler: Handler, { expected }: CorpusFile<Expected>): Promise<CheckResult> {
  const options = { list: expected.vars?.[0] === "g" ? "graphs" : "datasets" };
  const { items, datasets, skipped, error } = await harvestServed(sparql, handler, { options });
  const first = datasets.find(({ remoteId }) => remoteId === expected.first?.identifier);
  return {
    items,
    problems: [
      ...differences({
        error: [expected.error ? !!error : (error?.message ?? null), expected.error ? true : null],
        datasets: [datasets.length, expected.datasets],
        skipped: [skipped.length, expected.skipped],
        identifier: [first?.remoteId, expected.first?.identifier],
      }),
      ...firstTitleProblems(first?.document, expected),
    ],
  };
}
