import { IS_PENDING } from "@/lib/catalog/dataset-status";
import { db, transaction } from "@/lib/db";
import { message, type Message } from "@/lib/messages/message";
import { notify } from "./notify";

const LAST_DIGEST_DAY = "digest-day";
const HOUR_UTC = 6;
const MOST_LINES = 20;

interface Waiting {
  repositoryId: string;
  datasets: number;
}

/** Once a day, if any dataset waits for approval. Any number of workers may call it at once. */
export async function sendDigestIfDue(now = new Date()): Promise<void> {
  const day = Math.floor((now.getTime() - HOUR_UTC * 3_600_000) / 86_400_000);
  const sentToday = { where: { name: LAST_DIGEST_DAY, value: { gte: day } } };
  if (await db.counter.count(sentToday)) return;

  const waiting = await waitingByRepository();
  const body = waiting.length > 0 && (await describe(waiting));
  const total = waiting.reduce((sum, { datasets }) => sum + datasets, 0);
  await transaction(async (tx) => {
    await tx.sql.lock(LAST_DIGEST_DAY);
    if (await tx.counter.count(sentToday)) return;
    const counter = { name: LAST_DIGEST_DAY, value: day };
    await tx.counter.upsert({ where: { name: counter.name }, create: counter, update: counter });
    if (!body) return;

    const title = message("notifications.digest.title", { total });
    await notify(tx, {
      kind: "digest",
      title,
      body,
      link: "/approvals",
      data: { total, repositories: waiting },
    });
  });
}

async function waitingByRepository(): Promise<Waiting[]> {
  const groups = await db.dataset.groupBy({
    by: ["repositoryId"],
    where: IS_PENDING,
    _count: true,
  });
  return groups
    .map(({ repositoryId, _count }) => ({ repositoryId, datasets: _count }))
    .sort((a, b) => b.datasets - a.datasets);
}

async function describe(waiting: Waiting[]): Promise<Message> {
  const largest = waiting.slice(0, MOST_LINES);
  const repositories = await db.repository.findMany({
    where: { id: { in: largest.map(({ repositoryId }) => repositoryId) } },
    select: { id: true, name: true },
  });
  const names = new Map(repositories.map(({ id, name }) => [id, name]));
  const lines = largest.map(({ repositoryId, datasets }) =>
    message("notifications.digest.repository", { name: names.get(repositoryId) ?? "", datasets }),
  );
  if (waiting.length > MOST_LINES)
    lines.push(message("notifications.digest.others", { count: waiting.length - MOST_LINES }));
  return lines.reduce((first, second) => message("notifications.digest.lines", { first, second }));
}
