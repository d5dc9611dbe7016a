import { db } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { type Actor, scope } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { Dashboard } from "@/lib/model/job/history";
import type { JobFilter } from "@/lib/model/job/job";
import { DAY_MS, mostFailing, totalRuns, toDay, type Period } from "./run-figures";

const DEFAULT_DAYS = 30;
const MAX_DAYS = 1100;
const OVERDUE_AFTER_MS = 3_600_000;
const MOST_OVERDUE = 5;

export async function readDashboard(actor: Actor, filter: JobFilter): Promise<Dashboard> {
  const period = periodOf(filter);
  const repositories = {
    ...scope(actor, "repository.read"),
    id: filter.repositoryId,
    protocol: filter.protocol,
  };

  const [{ totals, days }, failing, live, late] = await Promise.all([
    totalRuns(actor, filter, period),
    mostFailing(actor, filter, period),
    db.job.findMany({
      where: { status: { in: ["queued", "running"] }, repository: repositories },
      select: { repositoryId: true, status: true, queuedAt: true },
      orderBy: { queuedAt: "asc" },
    }),
    db.repository.findMany({
      where: {
        ...repositories,
        state: "accepted",
        paused: false,
        deletedAt: null,
        eligibleAt: { lt: new Date(Date.now() - OVERDUE_AFTER_MS) },
      },
      select: { id: true, name: true, eligibleAt: true },
      orderBy: { eligibleAt: "asc" },
    }),
  ]);

  const queued = live.filter((job) => job.status === "queued");
  const running = new Set(live.filter((job) => job.status === "running").map((job) => job.repositoryId));
  const { succeeded, partial, failed } = totals.runs;
  return {
    from: toDay(period.first),
    to: toDay(period.last),
    totals,
    successRate: succeeded + partial + failed ? succeeded / (succeeded + partial + failed) : null,
    days,
    failing,
    overdue: late
      .filter(({ id }) => !running.has(id))
      .slice(0, MOST_OVERDUE)
      .map(({ id, name, eligibleAt }) => ({ id, name, eligibleAt: eligibleAt?.toISOString() ?? "" })),
    queue: {
      running: running.size,
      queued: queued.length,
      oldestQueuedAt: queued[0]?.queuedAt.toISOString() ?? null,
    },
  };
}

function periodOf({ from, to }: JobFilter): Period {
  const last = Math.floor((to ? Date.parse(to) : Date.now()) / DAY_MS);
  const first = from ? Date.parse(from) / DAY_MS : last - DEFAULT_DAYS + 1;
  if (first > last) throw new AppError("invalid", message("history.period.backwards"));
  if (last - first >= MAX_DAYS) throw new AppError("invalid", message("history.period.tooLong"));
  return { first, last };
}
