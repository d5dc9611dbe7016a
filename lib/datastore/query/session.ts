import type { DuckDBConnection } from "@duckdb/node-api";
import { config } from "@/lib/config";
import { message } from "@/lib/messages/message";
import type { Caller } from "@/lib/model/account/caller";
import { AppError, messageOf } from "@/lib/model/errors";
import { holdFiles, isAtHand } from "@/lib/storage/local-files";
import { type Engine, engine } from "./engine";
import { LIMITS } from "./limits";
import type { Statement } from "./sql/bindings";
import { readNotNumber } from "./sql/expression";

export interface SessionOptions {
  /** Whose share it draws on. The work stops when they have gone. */
  caller?: Caller;
  /** Of computing, over all statements. Time spent waiting for a reader does not count. */
  seconds?: number;
}

export class QueryTimeout extends AppError {
  constructor(seconds: number) {
    super("too_large", message("queries.timedOut", { seconds }));
  }
}

/** A turn at the engine: one of its places, one connection and one allowance of time. */
export class Session {
  private spentMs = 0;
  private readonly releases: (() => void)[] = [];

  private constructor(
    private readonly connection: DuckDBConnection,
    private readonly takePlace: () => Promise<() => void>,
    private leave: (() => void) | undefined,
    private readonly seconds: number,
    private readonly signal?: AbortSignal,
  ) {}

  static async open(kind: keyof Engine["shares"], options: SessionOptions = {}): Promise<Session> {
    const limit = config().HARVEST_QUERY_TIMEOUT_SECONDS;
    const { caller = { client: "this machine" } } = options;
    const seconds = options.seconds ?? (kind === "downloads" ? limit * LIMITS.downloadTimeFactor : limit);
    const { database, shares } = await engine();
    const takePlace = (): Promise<() => void> => shares[kind].take(caller);
    const leave = await takePlace();
    try {
      return new Session(await database.connect(), takePlace, leave, seconds, caller.signal);
    } catch (error) {
      leave();
      throw error;
    }
  }

  /** Yields a statement's one column of text in batches, computing no further ahead than a small buffer. */
  async *lines({ text, values, files }: Statement): AsyncGenerator<string[]> {
    await this.hold(files);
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

  async run({ text, values, files }: Statement): Promise<void> {
    await this.hold(files);
    await this.timed(() => this.connection.run(text, values));
  }

  close(): void {
    this.connection.closeSync();
    for (const release of this.releases) release();
    this.leave?.();
  }

  /** Keeps files on this machine until the session closes. Fetching them takes neither time nor a place. */
  private async hold(files: string[]): Promise<void> {
    if (!files.every(isAtHand)) {
      this.leave?.();
      this.leave = undefined;
    }
    // A caller who has gone is told so by the step that follows.
    const release = await holdFiles(files, this.signal).catch((error: unknown) => {
      if (!this.signal?.aborted) throw error;
    });
    if (release) this.releases.push(release);
    if (!this.signal?.aborted) this.leave ??= await this.takePlace();
  }

  private async timed<Result>(step: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const reasonToStop = (): AppError | undefined => {
      if (this.signal?.aborted) return new AppError("unavailable", message("queries.cancelled"));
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
  const session = await Session.open("queries", options);
  try {
    return await work(session);
  } finally {
    session.close();
  }
}

/** DuckDB's own messages quote SQL and paths, so only these causes reach a caller. */
function explain(error: unknown): unknown {
  const cause = messageOf(error);
  const notNumber = readNotNumber(cause);
  if (notNumber) return new AppError("invalid", notNumber);
  if (cause.includes("Out of Memory Error")) {
    return new AppError("too_large", message("queries.outOfMemory"));
  }
  if (cause.includes("Out of Range Error")) {
    return new AppError("invalid", message("queries.outOfRange"));
  }
  if (/pattern too large/.test(cause)) return new AppError("invalid", message("queries.patternTooLong"));
  return error;
}
