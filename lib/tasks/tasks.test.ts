import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { db, transaction } from "@/lib/db";
import { until } from "@/test/support/cli";
import { useDatabase } from "@/test/support/database";
import { claimTask, expireLease } from "@/test/support/tasks";
import { cancelTasks, queueTasks, wakeTask } from "./queue-tasks";
import { runTasks } from "./run-tasks";
import { type Handler, type NewTask, PRIORITY } from "./task";

useDatabase();

let kinds = 0;

/** A new kind of task, which notes each input that it is run with. */
function newKind(more: Partial<Handler<string>> = {}) {
  const ran: string[] = [];
  const handler: Handler<string> = {
    id: `kind${kinds++}`,
    input: z.string(),
    slots: () => 1,
    retrySeconds: [0],
    ...more,
    run: async (input, lease) => (ran.push(input), more.run?.(input, lease)),
  };
  const taskFor = (input: string, task: Partial<NewTask<string>> = {}) => ({
    key: `${handler.id} ${input}`,
    input,
    ...task,
  });
  return {
    ran,
    handler,
    taskFor,
    queue: (input: string, task?: Partial<NewTask<string>>) =>
      queueTasks(db, handler, [taskFor(input, task)]),
    done: () => until("no task is left", async () => !(await db.task.count({ where: { kind: handler.id } }))),
    startWorker(isolate?: Parameters<typeof runTasks>[2]) {
      const stopping = new AbortController();
      const working = runTasks([handler], stopping.signal, isolate);
      const stop = () => (stopping.abort(), working);
      onTestFinished(stop);
      return stop;
    },
  };
}

const untilAborted = async (signal: AbortSignal) => {
  if (!signal.aborted) await once(signal, "abort");
  signal.throwIfAborted();
};

test("tasks run by priority, then by age, and not before they are due", async () => {
  const { ran, queue, done, startWorker } = newKind();
  const ago = (seconds: number) => new Date(Date.now() - seconds * 1000);
  await queue("routine", { priority: PRIORITY.routine, dueAt: ago(9) });
  await queue("newer", { dueAt: ago(1) });
  await queue("older", { dueAt: ago(2) });
  await queue("asked", { priority: PRIORITY.asked });
  startWorker();
  await done();
  expect(ran).toEqual(["asked", "older", "newer", "routine"]);

  const dueAt = ago(-1);
  await queue("later", { dueAt });
  await until("it runs", () => ran.includes("later"));
  expect(Date.now()).toBeGreaterThanOrEqual(dueAt.getTime());
});

test("three workers run each of a hundred tasks once, and none that was rolled back", async () => {
  const { ran, handler, taskFor, done, startWorker } = newKind({ slots: () => 4 });
  for (let workers = 0; workers < 3; workers++) startWorker();
  const inputs = Array.from({ length: 100 }, (_, number) => String(number));
  await transaction((tx) =>
    queueTasks(tx, handler, [taskFor("never")]).then(() => Promise.reject(new Error())),
  ).catch(() => {});
  await queueTasks(
    db,
    handler,
    inputs.map((input) => taskFor(input)),
  );
  await done();
  expect(ran.toSorted()).toEqual(inputs.toSorted());
});

test("a task that throws is tried after each wait, and then abandoned with its last error", async () => {
  const abandoned: unknown[] = [];
  const { ran, queue, done, startWorker } = newKind({
    run: () => Promise.reject(new Error(`Try ${ran.length} failed.`)),
    retrySeconds: [0, 0.2],
    abandon: async (_input, _lease, error) => void abandoned.push(error),
  });
  startWorker();
  await queue("doomed");
  await done();
  expect([ran.length, abandoned]).toEqual([3, [new Error("Try 3 failed.")]]);
});

test("a task that is woken while it runs goes on, and then runs once more", async () => {
  const { ran, handler, taskFor, done, startWorker } = newKind({
    async run(input, lease) {
      if (ran.length === 1)
        for (let wakes = 0; wakes < 3; wakes++) await wakeTask(db, handler, taskFor(input));
      await lease.confirm(db);
    },
  });
  await wakeTask(db, handler, taskFor("follow"));
  startWorker();
  await done();
  expect(ran).toHaveLength(2);
});

test("a task that is replaced or cancelled is aborted, and one whose worker stops is handed back", async () => {
  const { ran, queue, taskFor, startWorker } = newKind({ run: (_, { signal }) => untilAborted(signal) });
  const stop = startWorker();
  const { key } = taskFor("first");
  await queue("first");
  await until("it runs", () => ran.length === 1);
  await queue("replacement", { key });
  await until("its replacement runs", () => ran.length === 2);
  await cancelTasks(db, [key]);
  await queue("last");
  await until("its slot is free", () => ran.length === 3);

  await stop();
  expect(await db.task.findUnique({ where: { key: taskFor("last").key } })).toMatchObject({
    leaseExpiresAt: null,
    crashes: 0,
    failures: 0,
  });
});

test("after its worker has died a task runs alone, where each further death is counted", async () => {
  const { ran, queue, taskFor, done, startWorker } = newKind();
  const { key } = taskFor("fatal");
  await queue("fatal");
  (await claimTask(key))!.close();
  await expireLease(key);
  await queue("innocent");

  const crashes: number[] = [];
  startWorker(async (task) => {
    crashes.push(task.crashes);
    return task.crashes === 3 && cancelTasks(db, [key]).then(() => true);
  });
  await done();
  expect([crashes, ran]).toEqual([[1, 2, 3], ["innocent"]]);
});
