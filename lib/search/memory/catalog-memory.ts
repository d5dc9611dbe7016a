import { LRUCache } from "lru-cache";
import type { KeyRange } from "@/lib/db/text-index";
import { kindOf } from "@/lib/model/dataset/dataset";
import { endOfPeriod } from "@/lib/model/text/dates";
import type { Facts } from "../facts";
import { fold } from "../text/words";
import { Duplicates } from "./duplicates";
import { FacetValues, SINGLE_FACETS } from "./facet-values";
import { grown } from "./grown";
import { RelationGraph } from "./relation-graph";

export interface Entry {
  key: number;
  version: number;
  repositoryId: string;
  hasTable: boolean;
  /** Undefined once the dataset is no longer public. */
  facts: Facts | undefined;
}

export interface RepositoryLabel {
  id: string;
  name: string;
  protocol: string;
}

const REPOSITORY = SINGLE_FACETS.indexOf("repository");
const PROTOCOL = SINGLE_FACETS.indexOf("protocol");
const KIND = SINGLE_FACETS.indexOf("kind");
const NO_BOX = [Number.NaN, Number.NaN, Number.NaN, Number.NaN];

/** What search needs of every public dataset, as columns indexed by dataset key. */
export class CatalogMemory {
  /** The highest CatalogEntry.version taken in. */
  version = 0;
  /** One more than the highest key. */
  size = 0;
  liveCount = 0;
  live = new Uint8Array(0);
  /** Epoch milliseconds, or NaN. */
  dates = new Float64Array(0);
  /** Four numbers for each key: west, south, east and north, or NaN. */
  boxes = new Float32Array(0);
  /** Two numbers for each key: the first moment that its data covers and the first after that, or NaN. */
  periods = new Float64Array(0);
  titleLengths = new Uint8Array(0);
  readonly sortTitles: string[] = [];
  readonly values = new FacetValues();
  readonly duplicates = new Duplicates();
  readonly relations = new RelationGraph({
    repositoryOf: (key) => this.values.at(key, REPOSITORY),
    isSeries: (key) => this.values.at(key, KIND) === this.values.find("kind", "series"),
  });
  readonly repositories = new Map<string, RepositoryLabel>();

  /** Recent searches' results, by query. Any change to the catalog empties it. */
  readonly answers = new LRUCache<string, object>({ max: 200 });

  private versions = new Int32Array(0);

  /** Entries must come in order of version, each after its repository. */
  put(entry: Entry): void {
    const { key, facts } = entry;
    if (this.answers.size > 0) this.answers.clear();
    this.makeRoom(key + 1);
    this.version = this.versions[key] = entry.version;
    this.liveCount += (facts ? 1 : 0) - this.live[key]!;
    this.live[key] = facts ? 1 : 0;
    this.duplicates.set(key, entry.repositoryId, facts?.identities ?? []);
    this.values.set(key, facts ? this.facetValues(entry, facts) : []);
    this.relations.set(key, facts);
    if (!facts) return;

    this.dates[key] = facts.date ? Date.parse(facts.date) : Number.NaN;
    this.boxes.set(facts.bbox ?? NO_BOX, key * 4);
    const { start, end } = facts.temporal ?? {};
    this.periods[key * 2] = start ? Date.parse(start) : end ? -Infinity : Number.NaN;
    this.periods[key * 2 + 1] = end ? endOfPeriod(end) : Infinity;
    this.titleLengths[key] = facts.title.length;
    this.sortTitles[key] = fold(facts.title.replace(/^[\s"'“„«([#*_-]+/, ""));
  }

  putRepository(repository: RepositoryLabel): void {
    const before = this.repositories.get(repository.id);
    this.repositories.set(repository.id, repository);
    if (!before || (before.name === repository.name && before.protocol === repository.protocol)) return;
    this.answers.clear();

    const number = this.values.numberOf("repository", repository.id);
    const protocol = this.values.numberOf("protocol", repository.protocol);
    for (let key = 0; key < this.size; key++) {
      const values = this.values.of(key);
      if (values[REPOSITORY] === number) this.values.set(key, [...values].with(PROTOCOL, protocol));
    }
  }

  hasTable(key: number): boolean {
    return this.values.of(key).includes(this.values.numberOf("hasTable", "true"));
  }

  /** The span of keys that holds every dataset changed after that version. */
  changedSince(version: number): KeyRange {
    let [first, last] = [0, this.size - 1];
    while (first < last && this.versions[first]! <= version) first++;
    while (last > first && this.versions[last]! <= version) last--;
    return { first, last };
  }

  private facetValues({ repositoryId, hasTable }: Entry, facts: Facts): number[] {
    const { values } = this;
    const numbers = new Set([
      values.numberOf("repository", repositoryId),
      values.numberOf("protocol", this.repositories.get(repositoryId)?.protocol ?? ""),
      values.numberOf("kind", kindOf(facts)),
      values.numberOf("hasTable", String(hasTable)),
      values.numberOf("hvd", String(facts.hvd ?? false)),
    ]);
    if (facts.publisher) numbers.add(values.numberOf("publisher", facts.publisher));
    if (facts.license) numbers.add(values.numberOf("license", facts.license));
    for (const format of facts.formats) numbers.add(values.numberOf("format", format));
    for (const keyword of facts.keywords) numbers.add(values.numberOf("keyword", keyword));
    for (const [uri, label] of facts.themes ?? []) {
      const theme = values.numberOf("theme", uri);
      numbers.add(theme);
      if (label) numbers.add(values.numberOfWording(theme, label));
    }
    for (const language of facts.languages ?? []) numbers.add(values.numberOf("language", language));
    return [...numbers];
  }

  private makeRoom(size: number): void {
    if (size <= this.size) return;
    this.size = size;
    this.live = grown(this.live, size);
    this.versions = grown(this.versions, size);
    this.dates = grown(this.dates, size);
    this.boxes = grown(this.boxes, size * 4);
    this.periods = grown(this.periods, size * 2);
    this.titleLengths = grown(this.titleLengths, size);
    // Writing far past an array's end would turn it into a slow dictionary.
    while (this.sortTitles.length < size) this.sortTitles.push("");
  }
}
