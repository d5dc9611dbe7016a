import { db, dialect } from "@/lib/db";

export const HEARTBEAT_MS = 5000;
const SILENCE_MS = 4 * HEARTBEAT_MS;

export interface Health {
  status: "ok" | "unavailable";
  database: { alive: boolean; kind: string };
  worker: { alive: boolean; count: number; lastSeenAt: string | null };
}

export async function health(): Promise<Health> {
  // A report from the future was made under a wrong clock, and says nothing about now.
  const where = { seenAt: { lt: new Date(Date.now() + SILENCE_MS) } };
  const workers = await db.worker
    .findMany({ where, orderBy: { seenAt: "desc" }, take: 1000 })
    .catch(() => undefined);
  const count = workers?.filter((worker) => Date.now() - worker.seenAt.getTime() < SILENCE_MS).length ?? 0;
  return {
    status: workers ? "ok" : "unavailable",
    database: { alive: workers !== undefined, kind: dialect().provider },
    worker: { alive: count > 0, count, lastSeenAt: workers?.[0]?.seenAt.toISOString() ?? null },
  };
}
