import type { Facts } from "../facts";
import { NameIndex, type NameUse } from "./name-index";

/** How a dataset goes by a name. It may be both. */
const [IDENTIFIER, REMOTE_ID] = [1, 2];
/** A tag is one byte. Types past these count as the plain relation. */
const MOST_TYPES = 256;

export interface Holders {
  /** Equal for the datasets of one repository. */
  repositoryOf(key: number): number;
  isSeries(key: number): boolean;
}

/** Which public dataset each relation leads to. A relation names its target, which may come, go or be renamed. */
export class RelationGraph {
  private readonly names = new NameIndex();
  private readonly targets = new NameIndex();
  /** By tag. */
  private readonly types = ["relation", "inSeries", "servesDataset"];

  constructor(private readonly holders: Holders) {}

  set(key: number, facts: Pick<Facts, "remoteId" | "identifiers" | "relations"> | undefined): void {
    const { remoteId, identifiers = [], relations = [] } = facts ?? {};
    const names = identifiers.map((name): NameUse => [
      name,
      IDENTIFIER | (name === remoteId ? REMOTE_ID : 0),
    ]);
    if (remoteId !== undefined && !identifiers.includes(remoteId)) names.push([remoteId, REMOTE_ID]);
    this.names.set(key, names);
    this.targets.set(
      key,
      relations.map(([type, target]) => [target, this.tagOf(type)]),
    );
  }

  /** The datasets that show this identifier. */
  identifiedBy(name: number): number[] {
    const keys: number[] = [];
    this.names.forEachUser(name, (key, tag) => tag & IDENTIFIER && keys.push(key));
    return keys;
  }

  typesOf(key: number): string[] {
    return this.targets.of(key).map(([, tag]) => this.types[tag]!);
  }

  /** For a dataset, the other one that it means by this name: its own repository's, or else the earliest. */
  meaningOf(name: number): (from: number) => number | undefined {
    const byRepository = this.bearersOf(name);
    let earliest = Infinity;
    for (const key of byRepository.values()) if (key) earliest = Math.min(earliest, key);
    return (from) => {
      const key = byRepository.get(this.holders.repositoryOf(from)) ?? earliest;
      return key > 0 && key < Infinity && key !== from ? key : undefined;
    };
  }

  /** By type of relation, the datasets whose relations lead to this one. */
  pointingAt(key: number): Map<string, Set<number>> {
    const found = new Map<string, Set<number>>();
    for (const [name] of this.names.of(key)) {
      let meaning: ReturnType<RelationGraph["meaningOf"]> | undefined;
      this.targets.forEachUser(name, (from, tag) => {
        if ((meaning ??= this.meaningOf(name))(from) !== key) return;
        const type = this.types[tag]!;
        found.set(type, (found.get(type) ?? new Set<number>()).add(from));
      });
    }
    return found;
  }

  /**
   * By repository, the one dataset that bears a name there, or 0 where that cannot be told. A remote id is
   * unique, and members often repeat their series' DOI.
   */
  private bearersOf(name: number): Map<number, number> {
    const bearers = new Map<number, number>();
    const claims = new Map<number, number>();
    this.names.forEachUser(name, (key, tag) => {
      const repository = this.holders.repositoryOf(key);
      const claim = tag & REMOTE_ID ? 3 : this.holders.isSeries(key) ? 2 : 1;
      const strongest = claims.get(repository) ?? 0;
      if (claim < strongest) return;
      claims.set(repository, claim);
      bearers.set(repository, claim > strongest ? key : 0);
    });
    return bearers;
  }

  private tagOf(type: string): number {
    const tag = this.types.indexOf(type);
    if (tag >= 0) return tag;
    return this.types.length < MOST_TYPES ? this.types.push(type) - 1 : 0;
  }
}
