import { db, query } from "@/lib/db";
import { contains } from "@/lib/db/expressions";
import { sayStored } from "@/lib/messages/stored";
import { type Actor, authorise } from "@/lib/model/account/actor";
import { DIRECT } from "@/lib/model/dataset/direct";
import type { AuditEventView, AuditList, AuditQuery } from "@/lib/model/site/audit";
import { readAuditedDatasets } from "./audited-datasets";
import { entriesSaying } from "./search-audit";

const DATASETS_SHOWN = 5;

/** Newest first. */
export async function listAudit(actor: Actor, { limit, offset, ...filter }: AuditQuery): Promise<AuditList> {
  authorise(actor, "audit.read");
  const events = matching(filter, filter.q ? await entriesSaying(filter.q) : []);
  const page = await events.select("id").orderBy("id", "desc").limit(limit).offset(offset).execute();
  const [count] = await events.select(({ fn }) => fn.countAll<number>().as("total")).execute();
  const actions = await query
    .selectFrom("AuditEvent")
    .select("action")
    .distinct()
    .orderBy("action")
    .execute();

  return {
    items: await readEvents(page.map(({ id }) => id)),
    total: count?.total ?? 0,
    subjectTypes: [...new Set(actions.map(({ action }) => action.slice(0, action.indexOf("."))))],
  };
}

async function readEvents(ids: number[]): Promise<AuditEventView[]> {
  const events = await db.auditEvent.findMany({ where: { id: { in: ids } }, orderBy: { id: "desc" } });
  const pages = await subjectPages(events.flatMap(({ subjectId }) => subjectId ?? []));
  const standing = await db.decision.findMany({
    where: { id: { in: events.flatMap(({ decisionId }) => decisionId ?? []) }, undoneAt: null },
    select: { id: true },
  });
  return Promise.all(
    events.map(async (event) => ({
      ...event,
      at: event.at.toISOString(),
      summary: sayStored(event.summary),
      details: JSON.parse(event.details ?? "null"),
      link: pages.get(event.subjectId ?? "") ?? null,
      datasets: await readAuditedDatasets(event.id, { limit: DATASETS_SHOWN, offset: 0 }),
      canUndo: standing.some(({ id }) => id === event.decisionId),
    })),
  );
}

function matching(
  { q, subjectType, subjectId, actorId, from, to }: Omit<AuditQuery, "limit" | "offset">,
  sayingQ: number[],
) {
  const naming = query.selectFrom("AuditedDataset").select("eventId");
  let events = query.selectFrom("AuditEvent");
  if (q) {
    const namingTitle = naming.where(({ ref }) => contains(ref("title"), q.trim()));
    events = events.where((eb) => eb.or([eb("id", "in", sayingQ), eb("id", "in", namingTitle)]));
  }
  if (subjectId) {
    const key = query.selectFrom("Dataset").select("key").where("Dataset.id", "=", subjectId);
    events = events.where((eb) =>
      eb("subjectId", "=", subjectId).or("id", "in", naming.where("datasetKey", "=", key)),
    );
  }
  if (subjectType) events = events.where("subjectType", "=", subjectType);
  if (actorId) events = events.where("actorId", "=", actorId);
  if (from) events = events.where("at", ">=", new Date(`${from}T00:00:00.000Z`));
  if (to) events = events.where("at", "<=", new Date(`${to}T23:59:59.999Z`));
  return events;
}

/** The page of each subject that has one. A subject may be gone, and a decision's may be a repository. */
async function subjectPages(ids: string[]): Promise<Map<string, string>> {
  const among = { where: { id: { in: ids } }, select: { id: true } };
  const found = {
    "/datasets": await db.dataset.findMany(among),
    "/repositories": await db.repository.findMany({
      ...among,
      where: { ...among.where, protocol: { not: DIRECT } },
    }),
    "/jobs": await db.job.findMany(among),
    "/datastore/status": await db.dataTable.findMany(among),
  };
  return new Map(
    Object.entries(found).flatMap(([page, rows]) => rows.map(({ id }) => [id, `${page}/${id}`])),
  );
}
