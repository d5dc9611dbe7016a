import { Semaphore, withTimeout } from "async-mutex";
import { AppError } from "@/lib/model/errors";
import { LIMITS } from "./limits";

/** Lets a few callers in at a time, has some more wait their turn, and turns the rest away at once. */
export class Gate {
  private readonly semaphore: Semaphore;
  private waiting = 0;

  constructor(private readonly places: number) {
    this.semaphore = new Semaphore(places);
  }

  /** Resolves to the function that leaves again. */
  async enter(patienceSeconds: number): Promise<() => void> {
    const busy = new AppError("unavailable", "The datastore is busy with other queries. Try again shortly.");
    if (this.waiting >= this.places * LIMITS.waitingPerPlace) throw busy;
    this.waiting++;
    try {
      const [, leave] = await withTimeout(this.semaphore, patienceSeconds * 1000, busy).acquire();
      return leave;
    } finally {
      this.waiting--;
    }
  }
}
