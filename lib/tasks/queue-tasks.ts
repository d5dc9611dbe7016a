import type { Models, Prisma } from "@/lib/db";
import { type NewTask, PRIORITY, type TaskKind } from "./task";

function rowOf<Input>(kind: TaskKind<Input>, task: NewTask<Input>): Prisma.TaskCreateManyInput {
  const { key, input, host = "", priority = PRIORITY.normal, dueAt = new Date() } = task;
  return { kind: kind.id, key, input: JSON.stringify(input), host, priority, dueAt };
}

/**
 * Call it in the transaction that makes the work necessary, after locking what the keys stand for. A task
 * that has one of these keys is replaced, and its worker can write nothing more.
 */
export async function queueTasks<Input>(
  models: Models,
  kind: TaskKind<Input>,
  tasks: readonly NewTask<Input>[],
): Promise<void> {
  if (tasks.length === 0) return;
  await cancelTasks(
    models,
    tasks.map(({ key }) => key),
  );
  await models.task.createMany({ data: tasks.map((task) => rowOf(kind, task)) });
}

/** Makes sure that a task begins after this commits. One that is under way goes on, and then runs again. */
export async function wakeTask<Input>(
  models: Models,
  kind: TaskKind<Input>,
  task: NewTask<Input>,
): Promise<void> {
  await models.task.upsert({
    where: { key: task.key },
    create: rowOf(kind, task),
    update: { again: true },
    select: { id: true },
  });
}

export async function cancelTasks(models: Models, keys: string[]): Promise<void> {
  if (keys.length > 0) await models.task.deleteMany({ where: { key: { in: keys } } });
}
