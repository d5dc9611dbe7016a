import type { Rows, Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { notify } from "@/lib/notifications/notify";
import { acceptedAfter, lossIn, serving } from "../held-version";
import { currentOf, heldOf, type StoredHeldVersion, type StoredVersion } from "../table-record";
import type { TableWork } from "./table-work";

const HOUR_MS = 3_600_000;
/** How often a shrunken file is looked for once its day is up, while its link does not answer. */
const LOOK_AGAIN_MS = 6 * HOUR_MS;

/** Serves a newly imported version, or holds it if it has lost too much. */
export function placeVersion(work: TableWork, version: StoredVersion): void {
  const current = currentOf(work.table);
  const loss = current && lossIn(version, current);
  if (loss) return hold(work, { version, loss });

  work.change(serving(version));
  const { rows, rejected } = version;
  work.note(
    rejected > 0
      ? message("datastore.event.importedMost", { rows, rejected })
      : message("datastore.event.imported", { rows }),
  );
}

/** Serves a version that had only shrunk, once its file has been seen to be still small a day later. */
export function acceptIfStillSmall(work: TableWork): void {
  const { table } = work;
  const [held, due] = [heldOf(table), acceptedAfter(table)];
  if (!held || !due || !table.checkedAt || table.checkedAt < due) return;
  work.change(serving(held.version));
  work.note(message("datastore.event.stillSmall", { rows: held.version.rows }));
}

/** When to check a shrunken file, since no harvest may come to do it. */
export function nextLookAtHeld(table: Rows.DataTable): Date | undefined {
  const due = acceptedAfter(table);
  return due && due < new Date() ? new Date(Date.now() + LOOK_AGAIN_MS) : due;
}

function hold(work: TableWork, held: StoredHeldVersion): void {
  const { table } = work;
  const isNews = heldOf(table)?.loss.of !== held.loss.of;
  work.change({ held: JSON.stringify(held), heldAt: isNews ? new Date() : table.heldAt });
  work.note(message("datastore.event.held", { reason: held.loss.reason }));
  if (isNews) work.whenSaved((tx) => tellPublisher(tx, table, held));
}

/** One message an hour for a repository, whose files tend to go wrong together. It quotes nothing of a dataset. */
async function tellPublisher(
  tx: Transaction,
  { id, datasetKey }: Rows.DataTable,
  { loss }: StoredHeldVersion,
): Promise<void> {
  const repository =
    datasetKey === null ? null : await tx.dataset.findUnique({ where: { key: datasetKey } }).repository();
  const thisHour = { gte: new Date(Date.now() - (Date.now() % HOUR_MS)) };
  const others = {
    id: { not: id },
    heldAt: thisHour,
    dataset: repository && { repositoryId: repository.id },
  };
  if (await tx.dataTable.findFirst({ where: others, select: { id: true } })) return;

  await notify(tx, {
    kind: "table-held",
    organisationId: repository?.organisationId,
    title: repository
      ? message("datastore.held.titleFrom", { repository: repository.name })
      : message("datastore.held.title"),
    body: message("datastore.held.body", { reason: loss.reason, lost: loss.of }),
    link: `/datastore/status?state=held${repository ? `&repositoryId=${repository.id}` : ""}`,
    data: { tableId: id, repositoryId: repository?.id },
  });
}
