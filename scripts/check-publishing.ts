// Usage: npm run check:publishing -- CORPUS RECORDS SHAPES
// Publishes every record of a corpus and of a folder of DCAT and CSW files. Then counts the sources' statements and
// ISO values that went out again, and holds what was written to DCAT-AP's shapes and ISO 19139's schemas.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Parser, Store } from "n3";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { closeDatabase } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { catalogPage } from "@/lib/feeds/dcat/catalog";
import { datasetUri, publicUrl } from "@/lib/feeds/identity";
import { isoRecords } from "@/lib/feeds/iso/records";
import csw from "@/lib/harvesters/csw";
import dcat from "@/lib/harvesters/dcat";
import type { Description } from "@/lib/model/dataset/statements";
import { openInstall } from "@/lib/operations/install/open-install";
import { iri } from "@/lib/vocabulary/namespaces";
import { parseXml } from "@/lib/xml/parse";
import { schemaFaults } from "@/test/interop/iso-schema";
import { searchResults } from "@/test/sources/csw";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { checkFolder, type Outcome } from "./corpus/check-folder";
import { harvestServed } from "./corpus/harvest-served";
import { runOffline } from "./corpus/run-offline";
import { type Fate, fatesOf } from "./dcat/fidelity";
import { violationsOf } from "./dcat/shapes";
import { isoFatesOf, standardOf } from "./iso/fidelity";

const LEAST_SHARE = 0.98;

/** A record as it was harvested, and the id that it has here. */
interface Published {
  id: string;
  original: string;
  file: string;
}

type Source = Pick<Outcome, "file" | "records">;

async function readSources(corpus: string, folder: string): Promise<Source[]> {
  const sources: Source[] = [];
  for (const entry of readdirSync(corpus, { withFileTypes: true }))
    if (entry.isDirectory() && entry.name !== "csv") sources.push(...(await checkFolder(corpus, entry.name)));
  for (const file of readdirSync(folder).filter((name) => /^(?:dcat|us|csw)-/.test(name))) {
    const bytes = readFileSync(join(folder, file));
    const { datasets, error } = await (file.startsWith("csw")
      ? harvestServed(csw, () => asOnlyPage(bytes.toString()))
      : harvestServed(dcat, () => bytes));
    if (error) throw error;
    sources.push({ file, records: datasets });
  }
  return sources;
}

function asOnlyPage(reply: string): string {
  const records = parseXml(reply).all("SearchResults/*");
  return searchResults(
    records.map((record) => record.toXml()),
    records.length,
    0,
  );
}

async function readFeed(): Promise<Store[]> {
  const pages: Store[] = [];
  for (let url: string | undefined = publicUrl("/catalog.ttl"); url;) {
    const reply = await catalogPage(new Request(url), "ttl");
    const page: Store = new Store(new Parser().parse(await reply.text()));
    url = page.getObjects(null, iri("hydra:next"), null)[0]?.value;
    pages.push(page);
  }
  return pages;
}

function tally(lines: string[]): string {
  const counts = new Map<string, number>();
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  return [...counts].map(([line, count]) => `  ${count} × ${line}\n`).join("");
}

async function checkDcat(records: Published[], shapes: string): Promise<boolean> {
  const described = records
    .filter(({ original }) => /^\{[^]*"@type":\["http/.test(original))
    .map(({ id, original, file }): [string, Description, string] => [
      datasetUri(id),
      JSON.parse(original),
      file,
    ]);
  const pages = await readFeed();
  const feed = new Store(pages.flatMap((page) => page.getQuads(null, null, null, null)));
  const fates = described.flatMap(([uri, source, file]) =>
    fatesOf(source, feed, uri).map((one) => ({ ...one, file })),
  );
  const met = (fate: Fate): typeof fates => fates.filter((one) => one.fate === fate);
  const share = 1 - met("lost").length / fates.length;
  console.log(`${described.length} records in RDF make ${fates.length} statements.`);
  console.log(`${(100 * share).toFixed(1)}% go out again: ${met("same").length} under the same property,`);
  console.log(`and ${met("moved").length} under another:\n${tally(met("moved").map((one) => one.property))}`);
  console.log(`Lost:\n${tally(met("lost").map((one) => `${one.property} in ${one.file}`))}`);

  const { ours, sources } = await violationsOf(pages, shapes);
  console.log(`High-value records lack what their source did not give:\n${tally(sources)}`);
  console.log(`${ours.length} other violations.\n${tally(ours)}`);
  return share >= LEAST_SHARE && ours.length === 0;
}

async function checkIso(records: Published[]): Promise<boolean> {
  const written = {
    brief: [] as string[],
    summary: [] as string[],
    full: [] as string[],
    generated: [] as string[],
  };
  for (const some of chunks(records)) {
    const datasets = await readPublicDatasets({ ids: some.map(({ id }) => id) });
    for (const set of ["brief", "summary", "full"] as const)
      written[set].push(...(await isoRecords(datasets, set)));
    // With no revision there is no original, as when one cannot be corrected.
    written.generated.push(
      ...(await isoRecords(
        datasets.map((one) => ({ ...one, revisionId: 0 })),
        "full",
      )),
    );
  }

  const originals = records.flatMap(({ original }, index) => {
    const standard = standardOf(original);
    return standard ? { standard, original, record: written.full[index] ?? "" } : [];
  });
  const fates = originals.flatMap(({ standard, original, record }) =>
    isoFatesOf(original, record).map((one) => ({ ...one, standard })),
  );
  const shareOf = (name: string, some: typeof fates): number => {
    const [same = 0, moved = 0] = ["same", "moved"].map(
      (fate) => some.filter((one) => one.fate === fate).length,
    );
    const share = (same + moved) / some.length;
    console.log(
      `${name}: ${(100 * share).toFixed(1)}% of ${some.length} values go out again, ${same} at the same path and ${moved} at another.`,
    );
    return share;
  };
  const share = shareOf(`${originals.length} records in ISO`, fates);
  for (const standard of new Set(fates.map((one) => one.standard)))
    shareOf(
      `  ${standard}`,
      fates.filter((one) => one.standard === standard),
    );
  const lost = fates.filter(({ fate }) => fate === "lost");
  console.log(`Lost:\n${tally(lost.map(({ standard, property }) => `${property} in ${standard}`))}`);

  const ours = [...written.brief, ...written.summary, ...written.generated];
  const faults = schemaFaults(ours).flat();
  console.log(
    `${ours.length} generated records have ${faults.length} faults under the schemas.\n${tally(faults)}`,
  );
  const before = schemaFaults(originals.map(({ original }) => original));
  const after = schemaFaults(originals.map(({ record }) => record));
  // What was valid, or is rewritten from ISO 19115-3, must be valid. All must be well formed.
  const spoiled = after.flatMap((own, index) =>
    before[index]?.length === 0 || originals[index]?.standard === "ISO 19115-3"
      ? own
      : own.filter((fault) => fault.startsWith("Not well")),
  );
  const valid = (all: string[][]): number => all.filter((own) => own.length === 0).length;
  console.log(
    `${valid(before)} originals were valid, and ${valid(after)} go out so. ${spoiled.length} faults are ours.\n${tally(spoiled)}`,
  );
  return share >= LEAST_SHARE && faults.length + spoiled.length === 0;
}

await runOffline(async (parameters) => {
  const [corpus, folder, shapes] = parameters.map((path) => resolve(process.env.INIT_CWD ?? ".", path));
  if (!corpus || !folder || !shapes) throw new Error("Name three folders: corpus, records and shapes.");

  await openInstall();
  const published: Published[] = [];
  for (const { file, records } of await readSources(corpus, folder)) {
    const drafts = records.map(({ remoteId, document, original }) => ({
      ...document,
      remoteId,
      xml: original.startsWith("<") ? original : undefined,
    }));
    for (const [index, { id }] of (await seedDatasets(await createRepository(), drafts)).entries())
      published.push({ id, original: records[index]?.original ?? "", file });
  }
  const results = [await checkDcat(published, shapes), await checkIso(published)];
  await closeDatabase();
  return results.every(Boolean);
});
