import type { DuckDBConnection } from "@duckdb/node-api";
import { config } from "@/lib/config";
import { AppError, messageOf } from "@/lib/model/errors";
import { engine } from "./engine";
import { LIMITS } from "./limits";
import type { Statement } from "./sql/bindings";

export interface SessionOptions {
  /** Stops the work when the caller has gone. */
  signal?: AbortSignal;
  /** Of computing, over all statements. Time spent waiting for a reader does not count. */
  seconds?: number;
}

export class QueryTimeout extends AppError {
  constructor(seconds: number) {
    super("too_large", `The query was stopped after ${seconds} seconds. Narrow it, or download the table.`);
  }
}

/** A turn at the engine: one place at its gate, one connection and one allowance of time. */
export class Session {
  private spentMs = 0;

  private constructor(
    private readonly connection: DuckDBConnection,
    private readonly leave: () => void,
    private readonly seconds: number,
    private readonly signal?: AbortSignal,
  ) {}

  static async open(kind: "query" | "download", options: SessionOptions = {}): Promise<Session> {
    const limit = config().HARVEST_QUERY_TIMEOUT_SECONDS;
    const seconds = options.seconds ?? (kind === "download" ? limit * LIMITS.downloadTimeFactor : limit);
    const { database, gates } = await engine();
    const leave = await gates[kind].enter(limit);
    try {
      return new Session(await database.connect(), leave, seconds, options.signal);
    } catch (error) {
      leave();
      throw error;
    }
  }

  /** Yields a statement's one column of text in batches, computing no further ahead than a small buffer. */
  async *lines({ text, values }: Statement): AsyncGenerator<string[]> {
    const result = await this.timed(() => this.connection.stream(text, values));
    try {
      for (;;) {
        const chunk = await this.timed(() => result.fetchChunk());
        if (!chunk?.rowCount) return;
        yield chunk.getColumnValues(0) as string[];
      }
    } finally {
      result.closeSync();
    }
  }

  async run({ text, values }: Statement): Promise<void> {
    await this.timed(() => this.connection.run(text, values));
  }

  close(): void {
    this.connection.closeSync();
    this.leave();
  }

  private async timed<Result>(step: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const reasonToStop = (): AppError | undefined => {
      if (this.signal?.aborted) return new AppError("unavailable", "The query was cancelled.");
      const isLate = this.spentMs + performance.now() - start > this.seconds * 1000;
      return isLate ? new QueryTimeout(this.seconds) : undefined;
    };

    let stopped = reasonToStop();
    if (stopped) throw stopped;
    // It repeats because DuckDB forgets an interruption that arrives before the statement has begun.
    const watch = setInterval(() => (stopped ??= reasonToStop()) && this.connection.interrupt(), 50);
    try {
      return await step();
    } catch (error) {
      throw stopped ?? explain(error);
    } finally {
      clearInterval(watch);
      this.spentMs += performance.now() - start;
    }
  }
}

export async function withSession<Result>(
  options: SessionOptions,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = await Session.open("query", options);
  try {
    return await work(session);
  } finally {
    session.close();
  }
}

/** DuckDB's own messages quote SQL and paths, so only these causes reach a caller. */
function explain(error: unknown): unknown {
  const message = messageOf(error);
  const ownRefusal = /Invalid Input Error: (Arithmetic needs numbers.*"\.)/s.exec(message)?.[1];
  if (ownRefusal) return new AppError("invalid", ownRefusal);
  if (message.includes("Out of Memory Error")) {
    return new AppError("too_large", "The query needs more memory than this site allows. Narrow it.");
  }
  if (message.includes("Out of Range Error")) {
    return new AppError("invalid", "A calculation in the query gave a number too large to hold.");
  }
  if (/pattern too large/.test(message))
    return new AppError("invalid", "A text pattern in the query is too long.");
  return error;
}
