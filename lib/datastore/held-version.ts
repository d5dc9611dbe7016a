import type { Rows } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { HeldVersion } from "@/lib/model/table/table";
import { heldOf, type StoredHeldVersion, type StoredVersion } from "./table-record";
import { showVersion } from "./table-summary";

const LEAST_SHARE_OF_COLUMNS = 1 / 2;
const LEAST_SHARE_OF_ROWS = 1 / 5;
/** An export that has broken is often mended within a day. A list that has really shrunk stays small. */
const PROBATION_MS = 24 * 3_600_000;

type Holding = Pick<Rows.DataTable, "held" | "heldAt">;

export const NOTHING_HELD = { held: null, heldAt: null };

/** What a new version lacks, if that is too much for it to replace the served one unasked. */
export function lossIn(next: StoredVersion, served: StoredVersion): StoredHeldVersion["loss"] | undefined {
  // The same file, read another way, can be read the old way again.
  if (next.hash === served.hash) return undefined;

  const names = new Set(next.columns.map(({ name }) => name));
  const kept = served.columns.filter(({ name }) => names.has(name)).length;
  if (kept < served.columns.length * LEAST_SHARE_OF_COLUMNS) {
    const reason = message("datastore.held.lostColumns", { kept, columns: served.columns.length });
    return { of: "columns", reason };
  }
  if (next.rows < served.rows * LEAST_SHARE_OF_ROWS) {
    const reason = message("datastore.held.lostRows", { rows: next.rows, served: served.rows });
    return { of: "rows", reason };
  }
}

/** From when a held version that has only shrunk is accepted, if its file is then found to be still small. */
export function acceptedAfter(table: Holding): Date | undefined {
  if (!table.heldAt || heldOf(table)?.loss.of !== "rows") return undefined;
  return new Date(table.heldAt.getTime() + PROBATION_MS);
}

/** The change to a table's record that serves a version. */
export function serving(version: StoredVersion): Pick<Rows.DataTable, "current" | "importedAt"> & Holding {
  return { current: JSON.stringify(version), importedAt: new Date(version.importedAt), ...NOTHING_HELD };
}

export function describeHeld(table: Holding, protocol: string | undefined): HeldVersion | null {
  const held = heldOf(table);
  if (!held || !table.heldAt) return null;
  return {
    ...showVersion(held.version, protocol),
    reason: say(held.loss.reason),
    heldAt: table.heldAt.toISOString(),
    acceptedAfter: acceptedAfter(table)?.toISOString() ?? null,
  };
}
