import type { Harvester } from "@/lib/harvesters/harvester";
import { importEntry } from "@/lib/harvest/listing/import-entry";
import { type Handler, serve } from "@/test/support/serve";
import { type CheckResult, differences } from "./check";
import { type Harvested, harvestServed } from "./harvest-served";

/** What the folders of the XML protocols all say of a file. */
export interface ExpectedXml {
  kind: string;
  datasets: number;
  skipped: { count: number; why?: Record<string, number> };
  deleted: number;
  error?: string;
  first: { identifier: string | null; title: string | null } | null;
}

/** Harvests a mock and compares what every XML folder expects. Each original must map back to its dataset. */
export async function replay(
  harvester: Harvester,
  handler: Handler,
  expected: ExpectedXml,
): Promise<Harvested & CheckResult> {
  const read = await harvestServed(harvester, handler);
  const source = { url: read.url, options: harvester.options.parse({}) };

  const unfaithful = read.datasets.filter(({ original, remoteId, document }) => {
    const again = importEntry(harvester, source, { remoteId, raw: harvester.format?.read(original) });
    return again.kind !== "dataset" || JSON.stringify(again.document) !== JSON.stringify(document);
  });
  const isExpectedError =
    expected.error && read.error?.message.includes(expected.error.replace("(no code)", ""));
  // The corpus counts services among the skipped records, and its first dataset is the first that is no service.
  const services = expected.skipped.why?.["type service"] ?? 0;
  const datasets = read.datasets.filter(({ document }) => document.kind !== "service");
  const problems = differences({
    error: [isExpectedError ? expected.error : read.error?.message, expected.error ?? null],
    datasets: [datasets.length, expected.datasets],
    services: [read.datasets.length - datasets.length, services],
    skipped: [read.skipped.length, expected.skipped.count - services],
    failed: [read.failed.map(({ message }) => message), []],
    deleted: [read.items.filter(({ kind }) => kind === "deleted").length, expected.deleted],
    identifier: [datasets[0]?.remoteId, expected.first?.identifier ?? undefined],
    title: [datasets[0]?.document.title, expected.first?.title?.trim().replace(/\s+/g, " ")],
    "originals that map otherwise": [unfaithful.map(({ remoteId }) => remoteId), []],
  });
  return { ...read, problems };
}

/** For a file that is no listing: serves it to `read`, and compares what that finds. */
export async function inspect(
  handler: Handler,
  read: (url: string) => Promise<Parameters<typeof differences>[0]>,
): Promise<CheckResult> {
  const server = await serve(handler);
  return { items: [], problems: differences(await read(server.url).finally(server.close)) };
}
