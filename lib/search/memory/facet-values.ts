import { FACETS, type Facet } from "@/lib/model/facets";
import { grown } from "./grown";

/** Gives each value of each facet a number, and keeps every dataset's numbers side by side in one array. */
export class FacetValues {
  /** By value number. Spellings that differ only in case are one value, labelled as it was first seen. */
  readonly labels: string[] = [];
  /** By value number: its facet's place in FACETS. */
  facets = new Uint8Array(0);
  /** By value number: how many datasets have it. */
  totals = new Int32Array(0);
  /** A dataset's numbers run from `starts[key]` up to `ends[key]`. */
  pool = new Int32Array(0);
  starts = new Int32Array(0);
  ends = new Int32Array(0);

  private readonly numbers = Object.fromEntries(FACETS.map((facet) => [facet, new Map()])) as Record<
    Facet,
    Map<string, number>
  >;
  private used = 0;

  find(facet: Facet, label: string): number | undefined {
    return this.numbers[facet].get(label.toLowerCase());
  }

  numberOf(facet: Facet, label: string): number {
    const known = this.find(facet, label);
    if (known !== undefined) return known;
    const number = this.labels.push(label) - 1;
    this.numbers[facet].set(label.toLowerCase(), number);
    this.facets = grown(this.facets, number + 1);
    this.totals = grown(this.totals, number + 1);
    this.facets[number] = FACETS.indexOf(facet);
    return number;
  }

  of(key: number): Int32Array {
    return this.pool.subarray(this.starts[key] ?? 0, this.ends[key] ?? 0);
  }

  set(key: number, numbers: readonly number[]): void {
    this.starts = grown(this.starts, key + 1);
    this.ends = grown(this.ends, key + 1);
    for (let place = this.starts[key]!; place < this.ends[key]!; place++) this.totals[this.pool[place]!]!--;
    for (const number of numbers) this.totals[number]!++;

    // A list that has outgrown its place moves to the end, and leaves a gap until the next start-up.
    if (numbers.length > this.ends[key]! - this.starts[key]!) {
      this.starts[key] = this.used;
      this.used += numbers.length;
      this.pool = grown(this.pool, this.used);
    }
    this.pool.set(numbers, this.starts[key]);
    this.ends[key] = this.starts[key]! + numbers.length;
  }
}
