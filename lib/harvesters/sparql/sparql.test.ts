import { expect, it, onTestFinished } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { type MockOptions, startSource } from "@/test/sources/source";
import store, { answer } from "@/test/sources/sparql";
import { misbehave } from "@/test/sources/misbehave";
import { readSource } from "@/test/support/read-source";
import { serve } from "@/test/support/serve";
import sparql from ".";

/** An endpoint that cuts every answer at `maxRows` as Virtuoso does, or times out in the middle of one. */
async function endpoint(options: MockOptions, { maxRows = Infinity, timesOut = false } = {}) {
  const source = await startSource(
    {
      ...store,
      handler: (catalog) => (url, response) => {
        const reply = store.handler(catalog)(url, response) as { results?: { bindings: unknown[] } };
        if (reply.results?.bindings.splice(maxRows).length) response.setHeader("x-sparql-maxrows", maxRows);
        if (timesOut && url.search.includes("OPTIONAL")) response.setHeader("x-sql-state", "S1TAT");
        return reply;
      },
    },
    options,
  );
  onTestFinished(source.close);
  return source;
}

it("reads every dataset whole from an endpoint that caps its rows", async () => {
  const { url } = await endpoint({ count: 25, pageSize: 10 }, { maxRows: 100 });
  const { datasets, end } = await readSource(sparql, url);
  expect([datasets.length, end?.coverage]).toEqual([25, "complete"]);
  expect(datasets.map(({ document }) => document.distributions.length)).toEqual(Array(25).fill(3));
});

it("fails a dataset that no answer can hold, and stores no part of it", async () => {
  const { datasets, failed } = await readSource(sparql, (await endpoint({ count: 2 }, { maxRows: 10 })).url);
  expect([datasets.length, failed.length]).toEqual([0, 2]);
});

it("does not accept the partial answer of a time-out", async () => {
  const { datasets, failed } = await readSource(
    sparql,
    (await endpoint({ count: 2 }, { timesOut: true })).url,
  );
  expect([datasets.length, failed.length]).toEqual([0, 2]);
  expect(failed[0]!.message).toMatch(/ran out of time/);
});

it.each([
  ["Fuseki, before its answer", 503, "Query timed out"],
  [
    "Fuseki, during it",
    200,
    '{"results":{"bindings":[{"d":\n## Query cancelled due to timeout during execution ##',
  ],
  ["QLever", 429, '{"exception":"Operation timed out. Last operation: Join"}'],
  ["Virtuoso", 500, "Virtuoso S1TAT Error RC...: Returning incomplete results"],
])("asks about fewer datasets at once after a time-out of %s", async (_, status, body) => {
  const source = await misbehave(store, { count: 8 }, ({ query = "" }, _usual, response) =>
    query.split("record-").length > 4 ? response.writeHead(status).end(body) : undefined,
  );
  expect(await readSource(sparql, source.url)).toMatchObject({
    datasets: { length: 8 },
    end: { coverage: "complete" },
  });
});

it("does not replace a dataset with an empty answer", async () => {
  const empty = {
    count: () => 1,
    namesAfter: (name?: string) => (name ? [] : ["urn:a"]),
    describe: () => [],
  };
  const server = await serve(({ searchParams }) => answer(searchParams.get("query") ?? "", empty));
  onTestFinished(server.close);
  expect((await readSource(sparql, server.url)).items).toMatchObject([{ kind: "failed", remoteId: "urn:a" }]);
});

const VOID = `@prefix void: <http://rdfs.org/ns/void#> .
  <urn:all> a void:Dataset; void:dataDump <https://example.org/all.nt>; void:classPartition [ a void:Dataset ] .
  [] a void:Linkset; void:subjectsTarget <urn:all>; void:objectsTarget <urn:theirs> . <urn:theirs> a void:Dataset .`;

it("reads a VoID file, but not in place of an endpoint that used to answer", async () => {
  const server = await serve(() => VOID);
  onTestFinished(server.close);
  const { datasets, skipped } = await readSource(sparql, server.url);
  expect(datasets).toMatchObject([
    { document: { title: "urn:all", distributions: [{ downloadUrl: "https://example.org/all.nt" }] } },
  ]);
  expect(skipped).toHaveLength(3);
  expect((await readSource(sparql, server.url, { memory: { endpoint: true } })).error).toBeDefined();
});

it("is found from its host", async () => {
  const { url, origin } = await endpoint({});
  expect(await sparql.detect?.({ url: new URL(origin), http: createHttpClient() })).toMatchObject([{ url }]);
});
