/** A stall lasts at least this long, and several times as long as the site's quickest answer. */
const LEAST_STALL_MS = 1000;
const ANSWERS_IN_A_STALL = 3;

interface Waiting {
  rank: number;
  start(): void;
}

/**
 * Lets a few probes go at once, the lowest rank first. When every turn is held by a path that hangs, those
 * probes are given up, so that the others are still tried.
 */
export class Turns {
  readonly #waiting: Waiting[] = [];
  readonly #running = new Set<AbortController>();
  #stall: NodeJS.Timeout | undefined;

  constructor(
    private readonly atOnce: number,
    /** Until the site has answered something, it may only be slow. */
    private quickestMs = Infinity,
  ) {}

  async take<Result>(rank: number, probe: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const turn = new AbortController();
    await new Promise<void>((resolve) => {
      const start = (): void => {
        this.#running.add(turn);
        resolve();
      };
      const before = this.#waiting.findLastIndex((other) => other.rank <= rank);
      this.#waiting.splice(before + 1, 0, { rank, start });
      // All who ask in the same moment are ranked before any of them starts.
      setImmediate(() => this.#advance());
    });

    const started = performance.now();
    try {
      return await probe(turn.signal);
    } finally {
      if (!turn.signal.aborted) this.quickestMs = Math.min(this.quickestMs, performance.now() - started);
      this.#running.delete(turn);
      this.#advance();
    }
  }

  #advance(): void {
    while (this.#running.size < this.atOnce && this.#waiting.length > 0) this.#waiting.shift()?.start();
    clearTimeout(this.#stall);
    if (this.#waiting.length === 0 || this.quickestMs === Infinity) return;
    const stallMs = Math.max(LEAST_STALL_MS, ANSWERS_IN_A_STALL * this.quickestMs);
    this.#stall = setTimeout(() => this.#running.forEach((turn) => turn.abort()), stallMs).unref();
  }
}
