import { db } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { currentContents, datasetsOf } from "@/lib/feeds/listing";
import { inTurn } from "@/lib/feeds/turns";
import type { Actor } from "@/lib/model/account/actor";
import type { Caller } from "@/lib/model/account/caller";
import {
  type FidelityQuery,
  type FidelityReport,
  goesNowhere,
  Output,
  type PropertyFidelity,
} from "@/lib/model/repository/fidelity";
import { truncate } from "@/lib/model/text/clean-text";
import { managedBy, noSuchRepository } from "../find-repository";
import { createTracer } from "./trace-values";

/** It runs on the thread that serves pages, so each turn is short. */
const RECORDS_IN_A_TURN = 5;
/** A source that uses identifiers as names has no end of properties. */
const MOST_PROPERTIES = 1000;
const LONGEST_PROPERTY = 500;

/** Writes public datasets in every output, and looks there for each value that their source sent. */
export async function fidelityReport(
  actor: Actor,
  { id, sample }: FidelityQuery,
  caller: Caller,
): Promise<FidelityReport> {
  if (!(await db.repository.count({ where: { id, ...managedBy(actor, "repository.read") } })))
    throw noSuchRepository();

  const entries = (await currentContents())
    .all()
    .filter(({ live, repositoryId }) => live && repositoryId === id);
  const trace = await createTracer();
  const rows = new Map<string, PropertyFidelity>();
  let examined = 0;
  let hasMore = false;

  for (const some of chunks(evenlySpread(entries, sample), RECORDS_IN_A_TURN)) {
    for (const [dataset, values] of await inTurn(caller, async () => trace(await datasetsOf(some)))) {
      const had = new Set<PropertyFidelity>();
      for (const { property, findings } of values) {
        if (!rows.has(property) && rows.size < MOST_PROPERTIES)
          rows.set(property, newRow(property, dataset.id));
        const row = rows.get(property);
        hasMore ||= !row;
        if (!row) continue;
        had.add(row);
        row.values++;
        for (const [output, finding] of findings) if (finding !== "missing") row.outputs[output][finding]++;
      }
      for (const row of had) row.records++;
      examined++;
    }
  }
  return { datasets: entries.length, examined, properties: [...rows.values()].sort(lostFirst), hasMore };
}

function evenlySpread<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items;
  return Array.from(
    { length: most },
    (_, step) => items[Math.floor(((step + 0.5) * items.length) / most)],
  ).flatMap((item) => item ?? []);
}

function newRow(property: string, exampleId: string): PropertyFidelity {
  const outputs = Object.fromEntries(Output.options.map((output) => [output, { found: 0, unclear: 0 }]));
  return {
    property: truncate(property, LONGEST_PROPERTY),
    records: 0,
    values: 0,
    exampleId,
    outputs: outputs as PropertyFidelity["outputs"],
  };
}

const lostFirst = (a: PropertyFidelity, b: PropertyFidelity): number =>
  Number(goesNowhere(b)) - Number(goesNowhere(a)) || a.property.localeCompare(b.property, "en");
