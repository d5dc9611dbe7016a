import { previewSource } from "@/lib/harvest/discovery/preview-source";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { detectProtocol } from "@/lib/repositories/detection/detect-protocol";
import { createRepository } from "@/test/support/fixtures";
import { capabilities, pour, rdfDump, sdmxStructures } from "@/test/support/large-documents";
import { serve } from "@/test/support/serve";
import { type Measurement, seconds } from "./measurement";
import { expectCount, timedHarvest } from "./support/timed-harvest";

const MB = 2 ** 20;

interface Source {
  name: string;
  protocol: string;
  megabytes: number;
  document(count: number): Iterable<string>;
  datasets?(count: number): number;
}

const SOURCES: Source[] = [
  { name: "RDF/XML", protocol: "dcat", megabytes: 500, document: (count) => rdfDump("RDF/XML", count) },
  { name: "Turtle", protocol: "dcat", megabytes: 500, document: (count) => rdfDump("Turtle", count) },
  {
    name: "N-Triples, scattered",
    protocol: "dcat",
    megabytes: 500,
    document: (count) => rdfDump("N-Triples", count, true),
  },
  { name: "JSON-LD", protocol: "dcat", megabytes: 500, document: (count) => rdfDump("JSON-LD", count) },
  {
    name: "WMS",
    protocol: "ows",
    megabytes: 200,
    document: (count) => capabilities("WMS", count),
    datasets: (count) => count + Math.ceil(count / 10),
  },
  { name: "SDMX", protocol: "sdmx", megabytes: 200, document: sdmxStructures },
];

const SAMPLE = 1000;

export async function run(scale: number): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const source of SOURCES) measurements.push(...(await measure(source, source.megabytes * scale)));
  return measurements;
}

async function measure(source: Source, megabytes: number): Promise<Measurement[]> {
  const { protocol, document, datasets = (count) => count } = source;
  const count = Math.ceil((megabytes * MB * SAMPLE) / Buffer.byteLength([...document(SAMPLE)].join("")));
  let sent = 0;
  function* counted(): Generator<string> {
    for (const piece of document(count)) {
      sent += Buffer.byteLength(piece);
      yield piece;
    }
  }
  const server = await serve(({ pathname, searchParams }, response) => {
    const isAsked = protocol === "ows" ? searchParams.get("service") === "WMS" : searchParams.size === 0;
    return isAsked && pathname === "/dataflow" ? pour(response, counted()) : response.writeHead(404).end();
  });
  const url = `${server.url}/dataflow`;

  const detection = await seconds(async () => {
    const [best] = (await detectProtocol(COMMAND_LINE, { url })).candidates;
    if (best?.protocol !== protocol) throw new Error(`${source.name} was detected as ${best?.protocol}.`);
  });
  let shown = 0;
  const preview = await seconds(async () => {
    shown = (await previewSource(COMMAND_LINE, { url, protocol, options: {} })).datasets.length;
  });
  sent = 0;
  const repository = await createRepository({ url, protocol, review: "all" });
  const harvest = expectCount(await timedHarvest(repository), "added", datasets(count));
  await server.close();

  const name = `${source.name}, ${Math.round(sent / MB)} MB`;
  return [
    { name: `${name}: harvest`, value: harvest.seconds, unit: "s", note: `${datasets(count)} datasets` },
    { name: `${name}: peak memory`, value: harvest.peakMb, unit: "MB", target: { atMost: 1024 } },
    {
      name: `${name}: longest stall`,
      value: harvest.stallSeconds,
      unit: "s",
      target: { atMost: 10 },
      note: "a third of a lease",
    },
    { name: `${name}: detection`, value: detection, unit: "s" },
    { name: `${name}: preview`, value: preview, unit: "s", note: `${shown} datasets shown` },
  ];
}
