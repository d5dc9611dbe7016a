import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import { Id } from "@/lib/model/paging";
import type { StepState, TableView } from "@/lib/model/table/table";
import { getTable, listTables } from "../../list-tables";
import { dropTables, reimportTables } from "../../manage-tables";
import { requireTable } from "../../query/require-table";
import { fieldsOf } from "./schema";
import { wholeRow } from "./scope";

const IMPORT_PATIENCE_MS = 50_000;
const STATUSES: Record<StepState, string> = {
  none: "waiting",
  waiting: "waiting",
  running: "in_progress",
  done: "done",
  held: "error",
  failed: "error",
};

export const ImportTargets = z.object({
  resource_id: Id.optional(),
  resource_ids: z.array(Id).max(1000).optional(),
});
type ImportTargets = z.infer<typeof ImportTargets>;

export async function summariseImport(id: string): Promise<object> {
  const table = await requireTable({ id });
  const outputs = wholeRow(table, true);
  return {
    numOfColumns: outputs.length,
    columns: fieldsOf(outputs),
    numOfRows: table.rows || undefined,
    outdated: table.outdated || undefined,
  };
}

export async function listImports(actor: Actor): Promise<object> {
  const imports: Record<string, object> = {};
  for (let offset = 0, total = 1; offset < total; offset += 1000) {
    const page = await listTables(actor, { limit: 1000, offset });
    for (const table of page.items) imports[table.id] = describeImport(table);
    total = page.total;
  }
  return imports;
}

/** A list is queued. One resource is queued and waited for, since scripts query it straight afterwards. */
export async function startImports(
  actor: Actor,
  targets: ImportTargets,
  ifMatch: IfMatch,
  signal: AbortSignal,
): Promise<object> {
  const ids = idsOf(targets);
  await reimportTables(actor, { ids }, ifMatch);
  if (!targets.resource_id) return { message: "Resources queued for import.", resource_ids: ids };

  const deadline = Date.now() + IMPORT_PATIENCE_MS;
  for (;;) {
    const table = await getTable(actor, { id: targets.resource_id });
    const { state, steps } = table;
    const isBusy = state === "waiting" || state === "running";
    if (!isBusy || signal.aborted || Date.now() > deadline) {
      const result = (step: StepState): object => ({
        status: STATUSES[step],
        error: STATUSES[step] === "error" ? errorOf(table) : "",
      });
      // After a failed download the import step still reads "done", for the rows that stay in service.
      return {
        ResourceLocalizer: result(steps.download),
        Import: result(state === "failed" ? state : steps.import),
      };
    }
    await sleep(200);
  }
}

export async function dropImports(actor: Actor, targets: ImportTargets, ifMatch: IfMatch): Promise<object> {
  const ids = idsOf(targets);
  await dropTables(actor, { ids }, ifMatch);
  const identifier = targets.resource_id;
  if (identifier) return { identifier, message: `The table ${identifier} was dropped.` };
  return { identifiers: ids, message: "The tables were dropped." };
}

function idsOf({ resource_id, resource_ids = [] }: ImportTargets): string[] {
  const ids = resource_id ? [resource_id] : resource_ids;
  if (ids.length === 0) throw new AppError("invalid", message("queries.dkan.noResourceId"));
  return ids;
}

/** DKAN has no word for a held version. Its clients must not take one for done. */
function errorOf({ problem, held }: TableView): string | null {
  return problem?.message ?? (held && `${held.reason} It is held until someone accepts it.`);
}

function describeImport(table: TableView): object {
  const { title, steps, progress, current } = table;
  const bytes = progress?.bytes ?? current?.bytes ?? 0;
  const share = progress?.totalBytes ? Math.round((100 * progress.bytes) / progress.totalBytes) : 0;
  const percent = (step: StepState): number => (step === "done" ? 100 : step === "running" ? share : 0);
  return {
    fileName: title,
    fileFetcherStatus: STATUSES[steps.download],
    fileFetcherBytes: bytes,
    fileFetcherPercentDone: percent(steps.download),
    importerStatus: STATUSES[steps.import],
    importerBytes: steps.import === "done" ? bytes : 0,
    importerPercentDone: percent(steps.import),
    importerError: errorOf(table),
  };
}
