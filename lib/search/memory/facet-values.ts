import { FACETS, type Facet } from "@/lib/model/search/facets";
import { grown } from "./grown";

/** A dataset has exactly one value of each of these, and they come first in its list, in this order. */
export const SINGLE_FACETS: readonly Facet[] = ["repository", "protocol", "kind", "hasTable", "hvd"];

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
  /** By value number: the labels that datasets give it, and their own numbers. */
  private readonly wordings = new Map<number, Map<string, number>>();
  private used = 0;

  find(facet: Facet, label: string): number | undefined {
    return this.numbers[facet].get(label.toLowerCase());
  }

  numberOf(facet: Facet, label: string): number {
    const known = this.find(facet, label);
    if (known !== undefined) return known;
    const number = this.add(label, FACETS.indexOf(facet));
    this.numbers[facet].set(label.toLowerCase(), number);
    return number;
  }

  /** A label is held like a value of no facet, so that it leaves with the last dataset that has it. */
  numberOfWording(value: number, label: string): number {
    const wordings = this.wordings.get(value) ?? new Map<string, number>();
    const number = wordings.get(label) ?? this.add(label, FACETS.length);
    this.wordings.set(value, wordings.set(label, number));
    return number;
  }

  /** The label that most datasets give a value. */
  wordingOf(value: number): string | undefined {
    let best = -1;
    for (const number of this.wordings.get(value)?.values() ?? []) {
      if (this.totals[number]! > (this.totals[best] ?? 0)) best = number;
    }
    return this.labels[best];
  }

  of(key: number): Int32Array {
    return this.pool.subarray(this.starts[key] ?? 0, this.ends[key] ?? 0);
  }

  /** The number at that place in a dataset's list, or -1. */
  at(key: number, place: number): number {
    return this.starts[key]! + place < this.ends[key]! ? this.pool[this.starts[key]! + place]! : -1;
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

  private add(label: string, facet: number): number {
    const number = this.labels.push(label) - 1;
    this.facets = grown(this.facets, number + 1);
    this.totals = grown(this.totals, number + 1);
    this.facets[number] = facet;
    return number;
  }
}
