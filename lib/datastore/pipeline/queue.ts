import type { Prisma } from "@/lib/db";

export type Step = "download" | "check" | "import" | "dictionary";

const YEAR_MS = 365 * 86_400_000;

/**
 * Work is taken in the order of `queuedAt`, so it is backdated by how urgent it is: what a person waits
 * for goes before a harvest's new files, and those go before routine checks.
 */
const HEAD_START_MS = { asked: 2 * YEAR_MS, published: YEAR_MS, routine: 0 };
export type Urgency = keyof typeof HEAD_START_MS;

export function queuePlace(urgency: Urgency): Date {
  return new Date(Date.now() - HEAD_START_MS[urgency]);
}

/** Fences off a worker that is busy with the table: its next write finds another attempt number. */
export const INTERRUPT = {
  attempt: { increment: 1 },
  leaseExpiresAt: null,
  progress: null,
  crashes: 0,
} satisfies Prisma.DataTableUpdateManyMutationInput;

const STATES: Record<Step, Prisma.DataTableUpdateManyMutationInput> = {
  download: { downloadState: "waiting", importState: "waiting" },
  check: {},
  import: { importState: "waiting" },
  dictionary: { dictionaryState: "waiting" },
};

/** The update that queues a step. The states say what is owed, so a later step never cancels an earlier one. */
export function queued(
  step: Step,
  urgency: Urgency,
  cause?: string,
): Prisma.DataTableUpdateManyMutationInput {
  return { ...INTERRUPT, ...STATES[step], step, cause, queuedAt: queuePlace(urgency) };
}

export function isOwed(state: string): boolean {
  return state === "waiting" || state === "running";
}
