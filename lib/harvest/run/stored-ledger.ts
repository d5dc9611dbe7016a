import { db, type Transaction } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { Ledger, LedgerFacts } from "../listing/ledger";
import type { SeenRecords } from "../listing/seen-records";
import { liveDatasets } from "./absent-datasets";

export async function readLedger(repositoryId: string): Promise<Ledger> {
  const row = await db.ledger.findUnique({ where: { repositoryId } });
  if (row) return new Ledger(parseJsonColumn(LedgerFacts, row.facts), row);

  const ledger = new Ledger();
  for await (const rows of liveDatasets(repositoryId))
    for (const row of rows) ledger.noteDataset(row.remoteId);
  return ledger;
}

/** With `listed`, whatever that listing did not name is forgotten. */
export async function saveLedger(
  tx: Transaction,
  repositoryId: string,
  ledger: Ledger,
  listed?: SeenRecords,
): Promise<void> {
  const { facts, tables } = ledger.pack(listed);
  const update = { facts: JSON.stringify(facts), ...tables };
  await tx.ledger.upsert({
    where: { repositoryId },
    create: {
      repositoryId,
      tags: new Uint8Array(),
      parts: new Uint8Array(),
      stamps: new Uint8Array(),
      ...update,
    },
    update,
    select: { repositoryId: true },
  });
}
