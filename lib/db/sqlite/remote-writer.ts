import { Worker } from "node:worker_threads";
import type { Writer } from "./writer";

export interface Call {
  id: number;
  /** With none, the answer only says whether the database has opened. */
  method?: keyof Writer;
  parameters: unknown[];
}

export interface Answer {
  id: number;
  result?: unknown;
  failure?: object;
}

/** A writer on a thread of its own, so that a harvest maps one batch while SQLite stores another. */
export async function openRemoteWriter(file: string, program: string): Promise<Writer> {
  // The thread has no error listener: should it die, so does the process, and its supervisor starts another.
  const thread = new Worker(program, {
    workerData: file,
    execArgv: [],
    env: {},
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });
  const waiting = new Map<number, (answer: Answer) => void>();
  let calls = 0;

  thread.on("message", (answer: Answer) => {
    waiting.get(answer.id)?.(answer);
    waiting.delete(answer.id);
    if (waiting.size === 0) thread.unref();
  });

  async function call(method: Call["method"], ...parameters: unknown[]): Promise<unknown> {
    const id = calls++;
    thread.postMessage({ id, method, parameters } satisfies Call);
    thread.ref();
    const { result, failure } = await new Promise<Answer>((resolve) => waiting.set(id, resolve));
    if (failure) throw Object.assign(new Error(), failure);
    return result;
  }

  await call(undefined);
  const own: Partial<Writer> & { then: undefined } = {
    // `await` looks for this.
    then: undefined,
    // A batch leaves most of its lists empty, and each trip keeps the lock for another turn of the event loop.
    insert: async (table, rows) => void (rows.length > 0 && (await call("insert", table, rows))),
    update: async (table, key, rows) => void (rows.length > 0 && (await call("update", table, key, rows))),
  };
  return new Proxy(own, {
    get: (_, method: keyof Writer) => (method in own ? own[method] : call.bind(null, method)),
  }) as Writer;
}
