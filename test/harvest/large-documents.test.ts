import { readdirSync, readlinkSync } from "node:fs";
import { afterEach, describe, expect, test } from "vitest";
import { config, configure } from "@/lib/config";
import { previewSource } from "@/lib/harvest/discovery/preview-source";
import dcat from "@/lib/harvesters/dcat";
import type { Harvester } from "@/lib/harvesters/harvester";
import ows from "@/lib/harvesters/ows";
import sdmx from "@/lib/harvesters/sdmx";
import { createHttpClient } from "@/lib/http/client";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { detectProtocol } from "@/lib/repositories/detection/detect-protocol";
import { runCli } from "../support/cli";
import { useDatabase } from "../support/database";
import { createRepository } from "../support/fixtures";
import { capabilities, pour, RDF_SYNTAXES, rdfDump, sdmxStructures } from "../support/large-documents";
import { readSource } from "../support/read-source";
import { serveInTest } from "../support/serve-in-test";

useDatabase();

const NO_MEMORY = { HARVEST_DOCUMENT_MEMORY_MB: "0.01" };
afterEach(() =>
  configure({
    HARVEST_DOCUMENT_MEMORY_MB: undefined,
    HARVEST_MAX_RESPONSE_MB: undefined,
    HARVEST_MAX_STREAM_MB: undefined,
    HARVEST_MAX_RECORDS: undefined,
  }),
);

type Document = (url: URL) => Iterable<string> | undefined;

async function host(document: Document) {
  const server = await serveInTest((url, response) => {
    const pieces = url.pathname.startsWith("/source") ? document(url) : undefined;
    return pieces ? pour(response, pieces) : response.writeHead(404).end();
  });
  return `${server.url}/source`;
}

const wms =
  (count: number): Document =>
  (url) =>
    url.searchParams.get("service") === "WMS" ? capabilities("WMS", count) : undefined;

/** The scratch files that this process has open. Linux shows them even though they have no name any more. */
function scratchFiles() {
  return readdirSync("/proc/self/fd").flatMap((descriptor) => {
    try {
      return readlinkSync(`/proc/self/fd/${descriptor}`).match(/.*scratch-.*/) ?? [];
    } catch {
      return [];
    }
  });
}

async function read(harvester: Harvester, url: string) {
  const { datasets, skipped, failed, end, error } = await readSource(harvester, url);
  expect([error, failed, end?.coverage, scratchFiles()]).toEqual([undefined, [], "complete", []]);
  const records = datasets.map(
    ({ remoteId, document, original }) => [remoteId, { document, original }] as const,
  );
  return { datasets: new Map(records), skipped: skipped.length };
}

describe("a document that goes to disk gives the same records", () => {
  test.each(RDF_SYNTAXES)("as %s, in any order", async (syntax) => {
    const inMemory = await read(dcat, await host(() => rdfDump("Turtle", 300)));
    expect(inMemory.datasets.get("d299")?.document).toMatchObject({
      publisher: { name: "Office 5" },
      distributions: [{ format: "PDF" }, { format: "PDF" }],
    });
    configure(NO_MEMORY);
    expect(await read(dcat, await host(() => rdfDump(syntax, 300, true)))).toEqual(inMemory);
  });

  test("as JSON-LD that is too long to parse at once, with its context last", async () => {
    const turtle = await read(dcat, await host(() => rdfDump("Turtle", 1600)));
    expect(await read(dcat, await host(() => rdfDump("JSON-LD", 1600)))).toEqual(turtle);
  });

  test("as the capabilities of three services", async () => {
    const url = await host((url) => capabilities(url.searchParams.get("service") ?? "", 300));
    const inMemory = await read(ows, url);
    expect(inMemory.datasets.size).toBe(330);
    expect(inMemory.datasets.get("ws:layer_290")?.document).toMatchObject({
      publisher: { name: "Survey" },
      extras: { group: "All / Group" },
      distributions: [{ format: "WMS" }, { format: "WFS" }, { format: "WCS" }],
    });
    configure(NO_MEMORY);
    expect(await read(ows, url)).toEqual(inMemory);
  });

  test("as SDMX structures", async () => {
    const url = await host(() => sdmxStructures(300, 1000));
    const inMemory = await read(sdmx, url);
    expect([inMemory.datasets.get("A:F299")?.document.themes, inMemory.skipped]).toEqual([["Economy"], 302]);
    configure(NO_MEMORY);
    expect(await read(sdmx, url)).toEqual(inMemory);
  });
});

describe.each([
  ["RDF", dcat, () => rdfDump("RDF/XML", 1000)],
  ["capabilities", ows, wms(1000)],
  ["SDMX", sdmx, () => sdmxStructures(1000)],
] as [string, Harvester, Document][])("%s on disk", (_name, harvester, document) => {
  test("is in the data folder, has no name that a kill could leave, and goes when the reader stops", async () => {
    configure(NO_MEMORY);
    const context = {
      url: await host(document),
      options: harvester.options.parse({}),
      http: createHttpClient(),
    };
    const pages = harvester.gather(context);
    await pages.next();
    expect(scratchFiles()).toEqual([
      expect.stringMatching(`${config().HARVEST_DATA_DIR}/scratch-.* \\(deleted\\)$`),
    ]);
    await pages.return({ coverage: "changes" });
    expect(scratchFiles()).toEqual([]);
  });

  test("goes when the run is cancelled in the middle of the document", async () => {
    configure(NO_MEMORY);
    const stop = new AbortController();
    const url = await host(function* (url) {
      yield* [...(document(url) ?? [])].slice(0, -1);
      for (; ; yield "<!---->".repeat(1000))
        if (scratchFiles().length > 0) stop.abort(new Error("Cancelled"));
    });
    const { error } = await readSource(harvester, url, { http: createHttpClient({ signal: stop.signal }) });
    expect([error?.message, scratchFiles()]).toEqual(["Cancelled", []]);
  });

  test("lists nothing if it stops before its end", async () => {
    configure(NO_MEMORY);
    const { items, error } = await readSource(
      harvester,
      await host((url) => document(url) && [...(document(url) ?? [])].slice(0, -1)),
    );
    expect([items, error?.message, scratchFiles()]).toEqual([
      [],
      expect.stringMatching(/cut short|before its end/),
      [],
    ]);
  });

  test.each([
    ["HARVEST_MAX_STREAM_MB", "0.5"],
    ["HARVEST_MAX_RECORDS", "100"],
  ])("names %s when it is past it", async (setting, value) => {
    configure({ ...NO_MEMORY, [setting]: value });
    expect((await readSource(harvester, await host(document))).error?.message).toContain(`raise ${setting}.`);
  });
});

test.each([
  [dcat, '<https://a.example> <https://b.example> "'],
  [dcat, '{"@context":{},"@graph":[{"title":"'],
  [ows, "<WMS_Capabilities><Capability><Layer><Title>"],
])("one endless value is refused, and names its setting (%#)", async (harvester, start) => {
  configure({ HARVEST_MAX_RESPONSE_MB: "1" });
  const url = await host(function* () {
    for (yield start; ;) yield "x".repeat(2 ** 16);
  });
  expect((await readSource(harvester, url)).error?.message).toContain("raise HARVEST_MAX_RESPONSE_MB.");
});

test.each([
  [
    "another service's capabilities",
    () => capabilities("WFS", Infinity),
    "<WFS_Capabilities> document where",
  ],
  ["JSON", () => rdfDump("JSON-LD", Infinity), "XML was expected"],
])("%s in place of a WMS's are refused by their start", async (_name, document, words) => {
  const { error } = await readSource(ows, await host(document), { options: { services: ["WMS"] } });
  expect(error?.message).toContain(words);
});

test("capabilities that are cut off on the way are asked for again", async () => {
  let tries = 0;
  const server = await serveInTest((_url, response) => {
    if (++tries > 1) return pour(response, capabilities("WMS", 100));
    response.write([...capabilities("WMS", 100)].slice(0, 2).join(""), () => response.destroy());
  });
  const { datasets } = await readSource(ows, server.url, { options: { services: ["WMS"] } });
  expect([datasets.length, tries]).toEqual([110, 2]);
});

function* contextFirst() {
  const dump = rdfDump("JSON-LD", Infinity);
  dump.next();
  yield '{"@context":{"rdf":"http://www.w3.org/1999/02/22-rdf-syntax-ns#"},"@graph":[';
  yield* dump;
}

test.each([
  ["dcat", "Turtle", () => rdfDump("Turtle", Infinity)],
  ["dcat", "JSON-LD", contextFirst],
  ["ows", "WMS", wms(Infinity)],
  ["sdmx", "structures", (url) => (url.pathname.includes("dataflow") ? sdmxStructures(Infinity) : undefined)],
] as [string, string, Document][])(
  "%s is detected and previewed from the start of endless %s",
  async (protocol, _name, document) => {
    const url = await host(document);
    expect((await detectProtocol(COMMAND_LINE, { url })).candidates[0]?.protocol).toBe(protocol);

    const preview = await previewSource(COMMAND_LINE, { url, protocol, options: {} });
    expect(preview).toMatchObject({
      complete: false,
      failed: [],
      caveat: expect.stringContaining("first 4 MB"),
    });
    expect([preview.datasets.length, preview.total, preview.problem]).toEqual([20, undefined, undefined]);
  },
);

test.each([
  ["dcat", () => rdfDump("N-Triples", 8000, true), 8000],
  ["ows", wms(10_000), 11_000],
] as [string, Document, number][])(
  "%s harvests tens of MB in a heap of 80 MB",
  async (protocol, document, added) => {
    const { id } = await createRepository({ url: await host(document), protocol, review: "all" });
    const small = { NODE_OPTIONS: "--max-old-space-size=80" };
    const { stdout, stderr } = await runCli(["harvest", id, "--json"], small);
    expect(stdout, stderr).toContain('"succeeded"');
    expect(JSON.parse(stdout).counts).toMatchObject({ added, failed: 0 });
  },
  120_000,
);
