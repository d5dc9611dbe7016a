import { query } from "@/lib/db";
import { cleanText } from "@/lib/model/text/clean-text";
import { type Catalog, currentCatalog } from "../memory/follow-catalog";
import { currentListing, type Listed } from "../memory/listing";
import { digestOf, relationGroup } from "../names";
import { scoreText } from "../score-text";
import { parseQuery } from "../text/parse-query";
import {
  keepCovering,
  keepDated,
  keepHolders,
  keepKeys,
  keepOverlapping,
  keepWhere,
  takeOut,
} from "./sieves";
import type { DocumentTest, FilterTree } from "./tree";

/** Takes a 1 for each dataset key that is still in question, and clears those that fail. */
export type Sieve = (kept: Uint8Array) => void;

/** The keys that pass each of a tree's tests of documents, which only the catalog can read. */
export type DocumentsRead = ReadonlyMap<DocumentTest, number[]>;

/** By dataset key: 1 for each public dataset that passes. */
export async function passingKeys(tree: FilterTree, read?: DocumentsRead): Promise<Uint8Array> {
  const catalog = await currentCatalog();
  const sieve = await compileFilter(tree, catalog, read);
  const kept = catalog.memory.live.slice(0, catalog.memory.size);
  sieve(kept);
  return kept;
}

/** Looks up what it needs first. The sieve then runs without a pause, so the catalog cannot change under it. */
export async function compileFilter(
  tree: FilterTree,
  catalog: Catalog,
  read?: DocumentsRead,
): Promise<Sieve> {
  const { memory } = catalog;
  const compileEach = (trees: FilterTree[]): Promise<Sieve[]> =>
    Promise.all(trees.map((part) => compileFilter(part, catalog, read)));

  switch (tree.op) {
    case "and": {
      const sieves = await compileEach(tree.of);
      return (kept) => sieves.forEach((sieve) => sieve(kept));
    }
    case "or":
      return opposite(noneOf(await compileEach(tree.of)));
    case "not":
      return opposite(await compileFilter(tree.of, catalog, read));
    case "is": {
      const { field, values } = tree;
      if (field === "identifier") return (kept) => keepKeys(kept, identifiedBy(values, catalog));
      if (field !== "id") return (kept) => keepHolders(kept, memory.values, field, values);
      const ids = new Set(values);
      return listedAs(({ id }) => ids.has(id));
    }
    case "during": {
      const { field, from = -Infinity, until = Infinity } = tree;
      if (field === "modified") return (kept) => keepDated(kept, memory.dates, from, until);
      if (field === "temporal") return (kept) => keepCovering(kept, memory.periods, from, until);
      return listedAs(({ changedAt }) => changedAt >= from && changedAt < until);
    }
    case "between": {
      const { from = "", until } = tree;
      return listedAs(({ id }) => id >= from && (until === undefined || id < until));
    }
    case "words": {
      const scores = await scoreText(catalog, parseQuery(tree.text));
      return (kept) => keepWhere(kept, (key) => scores[key]! > 0);
    }
    case "overlaps":
      return (kept) => keepOverlapping(kept, memory.boxes, tree.bbox);
    case "related":
      return related(tree, catalog);
    case "document": {
      const passing = read?.get(tree);
      if (!passing) throw new Error(`No documents were read for ${tree.property}.`);
      return (kept) => keepKeys(kept, passing);
    }
  }
}

function opposite(sieve: Sieve): Sieve {
  return (kept) => {
    const passed = kept.slice();
    sieve(passed);
    takeOut(kept, passed);
  };
}

function noneOf(sieves: Sieve[]): Sieve {
  return (kept) => sieves.forEach((sieve) => opposite(sieve)(kept));
}

async function listedAs(test: (entry: Listed) => boolean): Promise<Sieve> {
  const { byKey } = await currentListing();
  return (kept) => keepWhere(kept, (key) => byKey[key] !== undefined && test(byKey[key]));
}

function identifiedBy(identifiers: string[], { memory }: Catalog): number[] {
  const names = [...memory.repositories.keys()].flatMap((repositoryId) =>
    identifiers.map((identifier) => digestOf(identifier, repositoryId)),
  );
  return [...new Set(names)].flatMap((name) => memory.relations.identifiedBy(name));
}

async function related({ types, id }: FilterTree & { op: "related" }, { memory }: Catalog): Promise<Sieve> {
  const groups = types?.map(relationGroup);
  const isWanted = (type: string): boolean => groups?.includes(type) ?? true;
  if (id === undefined)
    return (kept) => keepWhere(kept, (key) => memory.relations.typesOf(key).some(isWanted));

  const target = await query
    .selectFrom("Dataset")
    .select("key")
    .where("id", "=", cleanText(id) ?? "")
    .executeTakeFirst();
  return (kept) => {
    const found = target ? [...memory.relations.pointingAt(target.key)] : [];
    keepKeys(
      kept,
      found.flatMap(([type, keys]) => (isWanted(type) ? [...keys] : [])),
    );
  };
}
