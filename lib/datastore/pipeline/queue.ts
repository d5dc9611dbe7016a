import { z } from "zod";
import type { Prisma, Transaction } from "@/lib/db";
import type { Message } from "@/lib/messages/message";
import { StoredMessage, toStored } from "@/lib/messages/stored";
import { queueTasks } from "@/lib/tasks/queue-tasks";
import { hostOf, type TaskKind, PRIORITY } from "@/lib/tasks/task";

export type Step = "download" | "check" | "import" | "dictionary";

const Download = z.object({
  id: z.string(),
  /** A command is importing it. If that is killed, no worker may finish and publish it. */
  isCommand: z.boolean().optional(),
});
export type Download = z.infer<typeof Download>;

const Import = z.object({
  id: z.string(),
  /** Why the dictionary's link could not be read. */
  dictionaryError: StoredMessage.optional(),
  /** When to try the file's link again. */
  retryAt: z.coerce.date().optional(),
});
export type Import = z.infer<typeof Import>;

/** All work on a table begins with what needs the network, so that waiting for it holds no import slot. */
export const DOWNLOAD: TaskKind<Download> = { id: "download", input: Download };
export const IMPORT: TaskKind<Import> = { id: "import", input: Import };

export const tableKey = (id: string): string => `table ${id}`;

export const NOT_STARTED = {
  startedAt: null,
  progress: null,
} satisfies Prisma.DataTableUpdateManyMutationInput;

const STATES: Record<Step, Prisma.DataTableUpdateManyMutationInput> = {
  // The import becomes owed when the file arrives, so a dead link does not pass the old copy off as new.
  download: { downloadState: "waiting" },
  check: {},
  import: { importState: "waiting" },
  dictionary: { dictionaryState: "waiting" },
};

export interface Work {
  step: Step;
  priority: number;
  cause?: Message;
}

export function askedFor(step: Step, cause: Message): Work {
  return { step, priority: PRIORITY.asked, cause };
}

/**
 * Queues a step, with any other changes, and fences off a worker that is busy with one of the tables. The
 * states say what is owed, so a later step never cancels an earlier one.
 */
export async function queueTables(
  tx: Transaction,
  where: Prisma.DataTableWhereInput,
  { step, priority, cause }: Work,
  changes: Prisma.DataTableUpdateManyMutationInput = {},
): Promise<void> {
  const tables = await tx.dataTable.updateManyAndReturn({
    where,
    data: { ...NOT_STARTED, ...STATES[step], step, cause: cause && toStored(cause), ...changes },
    select: { id: true, url: true },
  });
  const usesLink = step === "download" || step === "check";
  const tasks = tables.map(({ id, url }) => {
    return { key: tableKey(id), input: { id }, host: usesLink ? hostOf(url) : undefined, priority };
  });
  await queueTasks(tx, DOWNLOAD, tasks);
}

export function isOutstanding(state: string): boolean {
  return state === "waiting" || state === "running";
}
