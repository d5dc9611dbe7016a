import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { runCli, type Environment } from "../support/cli";
import { useDatabase } from "../support/database";
import { createRepository } from "../support/fixtures";
import { pour } from "../support/large-documents";
import { peakMegabytes, REPORT_PEAK_MEMORY } from "../support/peak-memory";
import type { Handler } from "../support/serve";
import { serveInTest } from "../support/serve-in-test";

useDatabase();

/** Harvests in a process of its own, which must stay under 512 MB. */
async function harvest(protocol: string, handler: Handler, env: Environment = {}) {
  const server = await serveInTest(handler);
  const { id } = await createRepository({ url: `${server.url}/data.json`, protocol, review: "all" });
  const { stdout, stderr } = await runCli(["harvest", id, "--json"], { ...REPORT_PEAK_MEMORY, ...env });
  expect(peakMegabytes(stderr)).toBeLessThan(512);
  return JSON.parse(stdout);
}

function* endless(start: string, filler: string | Buffer) {
  yield start;
  for (;;) yield filler;
}

const START = { ckan: '{"success":true,"result":"', csw: "<a>", dcat: '{"dataset":[{"title":"' };
const MEGABYTE = "x".repeat(2 ** 20);

test.each(Object.entries(START))("an oversized %s reply is refused", async (protocol, start) => {
  const job = await harvest(protocol, (_, response) => pour(response, endless(start, MEGABYTE)));
  expect(job).toMatchObject({ status: "failed", error: expect.stringMatching(/\d MB/) });
});

test.each(Object.entries(START))("a highly compressed %s reply is refused", async (protocol, start) => {
  const bomb = Buffer.concat([gzipSync(start), ...Array(4000).fill(gzipSync(MEGABYTE))]);
  const job = await harvest(protocol, (_, response) =>
    response.setHeader("content-encoding", "gzip").end(bomb),
  );
  expect(job).toMatchObject({ status: "failed", error: expect.stringMatching(/times its size/) });
});

test.each([
  ["ckan", "[".repeat(1e6) + "]".repeat(1e6)],
  ["dcat", `{"dataset":[{"title":${"[".repeat(1e6)}${"]".repeat(1e6)}}]}`],
  ["csw", "<a>".repeat(1e6) + "</a>".repeat(1e6)],
])("a deeply nested %s reply is refused", async (protocol, body) => {
  const job = await harvest(protocol, () => body);
  expect(job.status).toBe("failed");
  expect(JSON.stringify([job.error, job.errorGroups])).toMatch(/nest/);
});

test.each([
  ["nothing new", 0, /nothing new/],
  ["new records", 50, /limit of 3000 records/],
])("a listing that pages without end, with %s, is refused", async (_name, perPage, reason) => {
  let page = 0;
  const job = await harvest(
    "oai-pmh",
    (url) => {
      if (url.searchParams.get("verb") !== "ListRecords") return `<OAI-PMH><error code="badVerb"/></OAI-PMH>`;
      const record = (_: unknown, index: number) =>
        `<record><header><identifier>${page}-${index}</identifier></header><metadata><dc><title>T</title><type>Dataset</type></dc></metadata></record>`;
      return `<OAI-PMH><ListRecords>${Array.from({ length: perPage }, record).join("")}<resumptionToken>t${++page}</resumptionToken></ListRecords></OAI-PMH>`;
    },
    { HARVEST_MAX_RECORDS: "3000" },
  );
  expect(job).toMatchObject({ errorCode: "endless-listing", error: expect.stringMatching(reason) });
});

test("a 300 MB data.json is streamed", { timeout: 180_000 }, async () => {
  const padding = "Readings of the river's level, taken every hour. ".repeat(620);
  function* feed() {
    yield '{"dataset":[';
    for (let index = 0; index < 10_000; index++)
      yield (
        (index ? "," : "") +
        JSON.stringify({ identifier: `d${index}`, title: `Gauge ${index}`, references: [padding] })
      );
    yield "]}";
  }
  const job = await harvest("dcat", (url, response) =>
    url.search ? response.writeHead(404).end() : pour(response, feed()),
  );
  expect(job).toMatchObject({ status: "succeeded", counts: { added: 10_000 } });
});
