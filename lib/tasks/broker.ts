import { randomUUID } from "node:crypto";
import { once, setMaxListeners } from "node:events";
import { Mutex } from "async-mutex";
import { createPostgresBackend, Queue, Worker } from "bullmq";
import { config } from "@/lib/config";
import { query } from "@/lib/db";
import type { Listen } from "@/lib/db/dialect";
import { derivedKey } from "@/lib/secrets";
import type { Lane } from "./lane";
import { repeat } from "./repeat";

/** A trigger on the Task table sends each new task's kind here, as its transaction commits. */
const NEW_TASKS = "tasks";
const OFFERS_AT_ONCE = 500;
const QUIET_SECONDS = 300;

/**
 * BullMQ holds each task's id, and delivers it to a worker with room when it is due. It gets the id back with
 * the end of the lease as its delay, so it also retries a task whose worker has died.
 */
export function runBroker(lanes: Lane[], listen: Listen, stopping: AbortSignal): Promise<void> {
  // BullMQ can spin or go deaf once its server has been away, so any error means new connections throughout.
  return repeat("take tasks from the queue", 0, stopping, async () => {
    const session = new AbortController();
    setMaxListeners(0, session.signal);
    const ended = once(session.signal, "abort");
    const end = (cause: unknown): void => session.abort(cause);
    stopping.addEventListener("abort", end);
    serve(lanes, listen, session.signal, end).catch(end);
    await ended;
    stopping.removeEventListener("abort", end);
    if (!stopping.aborted) throw session.signal.reason;
  });
}

async function serve(
  lanes: Lane[],
  listen: Listen,
  signal: AbortSignal,
  end: (cause: unknown) => void,
): Promise<void> {
  const offers = new Map<string, () => void>();
  await listen(NEW_TASKS, { signal, onError: end, onMessage: (kind) => offers.get(kind)?.() });
  signal.throwIfAborted();

  for (const lane of lanes) {
    const { queue, worker } = connect(lane.handler.id, signal, end);
    const offering = new Mutex();
    const offer = (): void =>
      void offering.runExclusive(() => offerNewTasks(lane.handler.id, queue)).catch(end);
    offers.set(lane.handler.id, offer);
    offer();
    // The broker may be away, or have lost what it held.
    lane.sweepNow();
    deliver(worker, lane, signal).catch(end);
  }
}

async function offerNewTasks(kind: string, queue: Pick<Queue, "addBulk">): Promise<void> {
  for (;;) {
    // Marked first, so that one node alone offers each. If it dies here, a sweep finds them.
    const tasks = await query
      .updateTable("Task")
      .set({ offered: true })
      .where("id", "in", (task) =>
        task
          .selectFrom("Task")
          .select("id")
          .where("kind", "=", kind)
          .where("offered", "=", false)
          .limit(OFFERS_AT_ONCE)
          .forUpdate()
          .skipLocked(),
      )
      .returning(["id", "priority", "dueAt"])
      .execute();
    if (tasks.length === 0) return;
    await queue.addBulk(
      tasks.map(({ id, priority, dueAt }) => ({
        name: kind,
        data: {},
        opts: {
          jobId: id,
          priority,
          delay: Math.max(0, dueAt.getTime() - Date.now()),
          removeOnComplete: true,
        },
      })),
    );
  }
}

type Receiver = Pick<Worker, "getNextJob" | "startStalledCheckTimer">;

async function deliver(worker: Receiver, lane: Lane, signal: AbortSignal): Promise<void> {
  await worker.startStalledCheckTimer();
  for (await lane.room(signal); !signal.aborted; await lane.room(signal)) {
    const token = randomUUID();
    const job = await worker.getNextJob(token);
    if (!job?.id) continue;
    const againAt = await lane.receive(job.id);
    await (againAt ? job.moveToDelayed(againAt.getTime(), token) : job.moveToCompleted(null, token, false));
  }
}

/** Two installs may share one Redis. */
export function queueName(kind: string): string {
  return `${kind}-${derivedKey("queue").toString("hex", 0, 6)}`;
}

function connect(
  kind: string,
  signal: AbortSignal,
  end: (cause: unknown) => void,
): { queue: Pick<Queue, "addBulk">; worker: Receiver } {
  const { DATABASE_URL, REDIS_URL } = config();
  const name = queueName(kind);
  const quiet = { drainDelay: QUIET_SECONDS, stalledInterval: QUIET_SECONDS * 1000 };
  const redis = { url: REDIS_URL, retryStrategy: () => null };
  // BullMQ hears the errors only of idle connections, and an unheard one would end the process.
  const onConnect = (client: NodeJS.EventEmitter): void => void client.on("error", end);
  const postgres = { connectionString: DATABASE_URL, migrate: true, max: 1, onConnect };
  const [queue, worker] = REDIS_URL
    ? [new Queue(name, { connection: redis }), new Worker(name, null, { ...quiet, connection: redis })]
    : [
        new Queue(name, { connection: postgres }, createPostgresBackend),
        new Worker(name, null, { ...quiet, connection: postgres }, createPostgresBackend),
      ];
  for (const emitter of [queue, worker] as NodeJS.EventEmitter[])
    emitter.on("error", end).on("ioredis:close", () => end(new Error("Redis closed the connection.")));
  signal.addEventListener("abort", () => void Promise.allSettled([queue.close(), worker.close(true)]));
  return { queue, worker };
}
