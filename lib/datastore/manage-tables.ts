import { isDeepStrictEqual } from "node:util";
import { db } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { toStored } from "@/lib/messages/stored";
import type { Actor } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { ChooseReading, TablesChanged, TableSelection } from "@/lib/model/table/admin";
import type { ReadingChoices } from "@/lib/model/table/table";
import { collectIfPossible } from "@/lib/storage/collect-files";
import { releaseFiles } from "@/lib/storage/inventory";
import { cancelTasks } from "@/lib/tasks/queue-tasks";
import { announceTables } from "./announce-tables";
import { changeTables, idsOf, selectedBy, type Outcome } from "./change-tables";
import { changedValues } from "./changed-values";
import { encodingNamed } from "./csv/decode-file";
import { NOTHING_HELD, serving } from "./held-version";
import { askedFor, NOT_STARTED, queueTables, tableKey } from "./pipeline/queue";
import { choicesOf, currentOf, heldOf, type StoredVersion } from "./table-record";

/** Downloads and imports again, even if nothing has changed. It also brings back a dropped table. */
export async function reimportTables(
  actor: Actor,
  selection: TableSelection,
  ifMatch?: IfMatch,
): Promise<TablesChanged> {
  await refuseIfSwitchedOff(actor, selection);
  const work = askedFor("download", message("datastore.cause.reimport", { name: actor.name }));
  const outcome = await changeTables(actor, selection, ifMatch, {
    action: "reimport",
    apply: (tx, batch) => queueTables(tx, { id: { in: idsOf(batch) } }, work, { droppedAt: null }),
  });
  return counted(outcome);
}

/** Remembers how to read some files, and reads them again from the copies that were downloaded. */
export async function chooseReading(
  actor: Actor,
  input: ChooseReading,
  ifMatch?: IfMatch,
): Promise<TablesChanged> {
  const { encoding } = input.choices;
  const given = { ...input.choices, ...(encoding && { encoding: encodingNamed(encoding) }) };
  // Null takes a choice back.
  const chosenOver = (table: { choices: string }): ReadingChoices =>
    Object.fromEntries(
      Object.entries({ ...choicesOf(table), ...given }).filter(([, value]) => value != null),
    );
  await refuseIfSwitchedOff(actor, input);
  const work = askedFor("import", message("datastore.cause.chose", { name: actor.name }));

  const outcome = await changeTables(actor, input, ifMatch, {
    action: "choose",
    concerns: (table) => table.droppedAt !== null || !isDeepStrictEqual(chosenOver(table), choicesOf(table)),
    detailsOf: (table) => changedValues(choicesOf(table), chosenOver(table)),
    async apply(tx, batch) {
      for (const earlier of new Set(batch.map((table) => table.choices))) {
        const ids = idsOf(batch.filter((table) => table.choices === earlier));
        const choices = JSON.stringify(chosenOver({ choices: earlier }));
        await queueTables(tx, { id: { in: ids } }, work, { choices, droppedAt: null });
      }
    },
  });
  return counted(outcome);
}

/** Serves the versions that were held, at once. The worker then applies any dictionary that they have missed. */
export async function acceptTables(
  actor: Actor,
  selection: TableSelection,
  ifMatch?: IfMatch,
): Promise<TablesChanged> {
  const work = askedFor("dictionary", message("datastore.cause.accepted", { name: actor.name }));
  const sizeOf = (version: StoredVersion | null | undefined): Record<string, unknown> => ({
    rows: version?.rows,
    columns: version?.columns.length,
  });

  const outcome = await changeTables(actor, selection, ifMatch, {
    action: "accept",
    concerns: ({ held }) => held !== null,
    detailsOf: (table) => changedValues(sizeOf(currentOf(table)), sizeOf(heldOf(table)?.version)),
    async apply(tx, batch) {
      for (const table of batch) {
        const held = heldOf(table);
        if (held) await queueTables(tx, { id: table.id }, work, serving(held.version));
      }
    },
  });
  if (outcome.ids.length === 0 && selection.ids?.length === 1)
    throw new AppError("conflict", message("datastore.refused.nothingHeld"));
  return counted(outcome);
}

const DROPPED = {
  ...NOT_STARTED,
  ...NOTHING_HELD,
  step: null,
  current: null,
  download: null,
  problem: null,
  problemCode: null,
  importedAt: null,
  diskKilobytes: 0,
  downloadState: "none",
  importState: "none",
  dictionaryState: "none",
  dictionaryReport: null,
};

/** Deletes the rows. A dataset's table keeps its id, choices and dictionary, for whoever imports it again. */
export async function dropTables(
  actor: Actor,
  selection: TableSelection,
  ifMatch?: IfMatch,
): Promise<TablesChanged> {
  const data = {
    ...DROPPED,
    droppedAt: new Date(),
    cause: toStored(message("datastore.cause.dropped", { name: actor.name })),
  };
  const outcome = await changeTables(actor, selection, ifMatch, {
    action: "drop",
    concerns: ({ droppedAt }) => droppedAt === null,
    async apply(tx, batch) {
      await releaseFiles(tx, { tableId: { in: idsOf(batch) } });
      await tx.dataTable.deleteMany({ where: { id: { in: idsOf(batch) }, datasetKey: null } });
      await tx.dataTable.updateMany({ where: { id: { in: idsOf(batch) } }, data });
      await cancelTasks(tx, idsOf(batch).map(tableKey));
      for (const key of new Set(batch.flatMap((table) => table.datasetKey ?? [])))
        await announceTables(tx, key);
    },
  });
  await collectIfPossible();
  return counted(outcome);
}

function counted({ ids, etag }: Outcome): TablesChanged {
  return { changed: ids.length, etag };
}

async function refuseIfSwitchedOff(actor: Actor, selection: TableSelection): Promise<void> {
  const switchedOff = { dataset: { repository: { importTables: false } } };
  const where = { AND: [selectedBy(actor, selection), switchedOff] };
  if (await db.dataTable.findFirst({ where, select: { id: true } }))
    throw new AppError("conflict", message("datastore.refused.switchedOff"));
}
