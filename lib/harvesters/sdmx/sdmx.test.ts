import { expect, onTestFinished, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { dataflow, structureMessage } from "@/test/sources/sdmx";
import { mockRecord, notFound } from "@/test/sources/source";
import { readSource } from "@/test/support/read-source";
import { type Handler, serve } from "@/test/support/serve";
import sdmx from ".";

const RECORD = mockRecord(0);
const JSON_MESSAGE = {
  data: {
    dataflows: [{ id: "POP", agencyID: "A", version: "2.0", names: { nl: "Bevolking" } }],
    categorySchemes: [
      {
        id: "S",
        agencyID: "A",
        version: "1.0",
        categories: [{ id: "X", categories: [{ id: "Y", name: "People" }] }],
      },
    ],
    categorisations: [{ source: "urn:sdmx:Dataflow=A:POP(2.0)", target: "urn:sdmx:Category=A:S(1.0).X.Y" }],
  },
};

async function start(handler: Handler) {
  const server = await serve(handler);
  onTestFinished(server.close);
  return (context = {}, path = "") =>
    readSource(sdmx, server.url + path, { http: createHttpClient({ retries: 0 }), ...context });
}

test("a dataflow is one dataset in its latest version", async () => {
  const read = await start(() =>
    structureMessage(["1.9", "1.10", "1.2"].map((version) => dataflow(RECORD, version))),
  );
  const { datasets, skipped, end } = await read();
  expect([skipped.length, end?.coverage]).toEqual([2, "complete"]);
  expect(datasets).toMatchObject([{ remoteId: "STAT:record-000000" }]);
  expect(datasets[0].document).toMatchObject({
    title: RECORD.title,
    version: "1.10",
    translations: { fr: { title: "Tableau record-000000" } },
    modified: RECORD.modified,
    temporal: { start: "2002-04", end: "2020-09" },
    distributions: [{ accessUrl: expect.stringMatching(/\/data\/STAT,record-000000,1\.10$/) }],
  });
  expect((await read({ options: { language: "FR" } })).datasets[0].document.title).toBe(
    "Tableau record-000000",
  );
});

test("finds a 3.0 service that speaks only JSON", async () => {
  const read = await start(({ pathname }, response, { headers }) => {
    if (!pathname.startsWith("/structure/dataflow")) return notFound(response);
    return headers.accept?.includes("json") ? JSON_MESSAGE : response.writeHead(406).end();
  });
  expect((await read()).datasets[0].document).toMatchObject({
    title: "Bevolking",
    themes: ["People"],
    distributions: [{ accessUrl: expect.stringMatching(/\/data\/dataflow\/A\/POP\/2\.0$/) }],
  });
});

test("a registered query is asked as it stands", async () => {
  const read = await start(({ pathname }, response) =>
    pathname === "/rest/dataflow/A" ? JSON_MESSAGE : notFound(response),
  );
  expect((await read({}, "/rest/dataflow/A")).datasets).toHaveLength(1);
});

test('"no results" is an error and never an empty catalog', async () => {
  const read = await start((_url, response) =>
    response
      .writeHead(404)
      .end('<Error><ErrorMessage code="100"><Text>No Results Found</Text></ErrorMessage></Error>'),
  );
  expect((await read()).error?.message).toContain("100: No Results Found");
});

test("a request that has worked is not swapped for another on a bad day", async () => {
  let down = false;
  const read = await start(({ pathname }) =>
    down && pathname.endsWith("latest") ? "<html>Down</html>" : JSON_MESSAGE,
  );
  const { memory } = (await read()).end!;
  down = true;
  expect(await read({ memory })).toMatchObject({ items: [], error: { code: "html-page" } });
});

test("204 means that there are no results", async () => {
  const server = await serve((_, response) => response.writeHead(204).end());
  onTestFinished(server.close);
  expect((await readSource(sdmx, `${server.url}/rest`)).error?.message).toContain("No results");
});
