import { inSql, IS_LIVE } from "@/lib/catalog/dataset-status";
import { query } from "@/lib/db";
import type { Gap } from "@/lib/harvesters/harvester";
import type { Run } from "./run";

const SCAN_SIZE = 5000;

export interface NamedDataset {
  key: number;
  remoteId: string;
}

export interface Absences {
  /** The listing would have named these. */
  gone: NamedDataset[];
  /** These may lie in a part that could not be read. */
  inGaps: number;
  /** Keys of those that may be one of the records that could not be named. */
  shadowed: number[];
}

export async function* liveDatasets(repositoryId: string): AsyncGenerator<NamedDataset[]> {
  for (let after = ""; ;) {
    const rows = await query
      .selectFrom("Dataset")
      .select(["key", "remoteId"])
      .where("repositoryId", "=", repositoryId)
      .where("remoteId", ">", after)
      .where(inSql(IS_LIVE))
      .orderBy("remoteId")
      .limit(SCAN_SIZE)
      .execute();
    yield rows;
    const last = rows[SCAN_SIZE - 1];
    if (!last) return;
    after = last.remoteId;
  }
}

/** Sorts the datasets that a complete listing has not named. */
export async function absentDatasets(run: Run, gaps: readonly Gap[] = []): Promise<Absences> {
  const mayBeUnnamed = shadowOfUnnamed(run);
  const absences: Absences = { gone: [], inGaps: 0, shadowed: [] };
  for await (const rows of liveDatasets(run.repository.id)) {
    for (const row of rows) {
      if (run.seen.has(row.remoteId)) continue;
      if (mayBeUnnamed(row.key)) absences.shadowed.push(row.key);
      else if (run.ledger.mayLieIn(row.remoteId, gaps)) absences.inGaps++;
      else absences.gone.push(row);
    }
  }
  return absences;
}

/** A dataset that was once listed beside a record with no identifier is not that record. */
function shadowOfUnnamed({ progress, ledger }: Run): (key: number) => boolean {
  const { unnamed = [], unidentified } = progress.checkpoint;
  if (unidentified) return () => true;
  if (unnamed.length === 0) return () => false;

  const before = [...ledger.facts.unnamed];
  const areAllKnown = unnamed.every((checksum) => {
    const index = before.indexOf(checksum);
    return index >= 0 && before.splice(index, 1);
  });
  const shadowed = new Set(ledger.facts.shadowed);
  return (key) => !areAllKnown || shadowed.has(key);
}
