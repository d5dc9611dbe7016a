import type { z } from "zod";
import type { Lease } from "./lease";

/** Lower goes first: what a person waits for, then new work, then what merely recurs. */
export const PRIORITY = { asked: 1, normal: 2, routine: 3 } as const;

/** All that is needed to queue one. Its handler may live in a higher room. */
export interface TaskKind<Input = unknown> {
  id: string;
  input: z.ZodType<Input>;
}

export interface NewTask<Input> {
  /** What it works on, such as "table 123". There is one task at most for each key, of whatever kind. */
  key: string;
  input: Input;
  /** The server that it depends on, if any. */
  host?: string;
  priority?: number;
  dueAt?: Date;
}

export interface Handler<Input = unknown> extends TaskKind<Input> {
  /** How many may be at work in one process. */
  slots(): number;
  /** The least time between two starts, for tasks that are so quick that they would hog the database. */
  paceMs?: number;
  /** The task ends when this returns. It must be safe to repeat, since a worker can die at any point. */
  run(input: Input, lease: Lease): Promise<void>;
  /** The wait after each try that throws. */
  retrySeconds: readonly number[];
  /**
   * Called in place of another try once the waits are used up, or, with no `error`, once the task has
   * killed its worker too often. Without it, the task is tried for ever.
   */
  abandon?(input: Input, lease: Lease, error?: unknown): Promise<void>;
}

export function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).host : "";
}
