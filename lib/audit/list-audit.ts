import { sql, type SqlParameter } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { AuditEventView, AuditList, AuditQuery } from "@/lib/model/audit";

type EventRow = Omit<AuditEventView, "at" | "details"> & { at: number; details: string | null };

/** Newest first. Nothing in the portal changes or removes an entry. */
export async function listAudit(_actor: Actor, query: AuditQuery): Promise<AuditList> {
  const conditions = conditionsOf(query).filter(
    (pair): pair is [string, SqlParameter] => pair[1] !== undefined,
  );
  const from = `FROM "AuditEvent" WHERE ${conditions.map(([condition]) => condition).join(" AND ") || "1 = 1"}`;
  const parameters = conditions.map(([, parameter]) => parameter);

  const rows = await sql.all<EventRow>(`SELECT * ${from} ORDER BY "id" DESC LIMIT ? OFFSET ?`, [
    ...parameters,
    query.limit,
    query.offset,
  ]);
  const [count] = await sql.all<{ total: number }>(
    `SELECT CAST(COUNT(*) AS INTEGER) AS "total" ${from}`,
    parameters,
  );
  const actions = await sql.all<{ action: string }>(
    `SELECT DISTINCT "action" FROM "AuditEvent" ORDER BY "action"`,
  );
  return {
    items: rows.map((row) => ({
      ...row,
      at: new Date(row.at).toISOString(),
      details: JSON.parse(row.details ?? "null"),
    })),
    total: count?.total ?? 0,
    subjectTypes: [...new Set(actions.map(({ action }) => action.slice(0, action.indexOf("."))))],
  };
}

function conditionsOf({
  q,
  subjectType,
  subjectId,
  actorId,
  from,
  to,
}: AuditQuery): [string, SqlParameter | undefined][] {
  return [
    [
      `LOWER("summary" || ' ' || "actorName") LIKE LOWER(?) ESCAPE '!'`,
      q && `%${q.trim().replace(/[!%_]/g, "!$&")}%`,
    ],
    [`"subjectType" = ?`, subjectType],
    [`"subjectId" = ?`, subjectId],
    [`"actorId" = ?`, actorId],
    [`"at" >= ?`, from && new Date(`${from}T00:00:00.000Z`)],
    [`"at" <= ?`, to && new Date(`${to}T23:59:59.999Z`)],
  ];
}
