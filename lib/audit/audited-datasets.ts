import { db } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { type Actor, authorise } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { List, Paging } from "@/lib/model/paging";
import type { AuditedDataset, ListAuditedDatasets } from "@/lib/model/site/audit";

export async function listAuditedDatasets(
  actor: Actor,
  { id, ...page }: ListAuditedDatasets,
): Promise<List<AuditedDataset>> {
  authorise(actor, "audit.read");
  if (!(await db.auditEvent.count({ where: { id } })))
    throw new AppError("not_found", message("audit.notFound"));
  return readAuditedDatasets(id, page);
}

export async function readAuditedDatasets(
  eventId: number,
  { limit, offset }: Paging,
): Promise<List<AuditedDataset>> {
  const rows = await db.auditedDataset.findMany({
    where: { eventId },
    select: { title: true, dataset: { select: { id: true } } },
    orderBy: { id: "asc" },
    take: limit,
    skip: offset,
  });
  const isAll = offset === 0 && rows.length < limit;
  return {
    items: rows.map(({ title, dataset }) => ({ id: dataset.id, title })),
    total: isAll ? rows.length : await db.auditedDataset.count({ where: { eventId } }),
  };
}
