import type { DatasetState } from "@/lib/catalog/dataset-state";
import { inSql, IS_LIVE } from "@/lib/catalog/dataset-status";
import { readDocuments } from "@/lib/catalog/read-document";
import { db, query } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { type Actor, scope } from "@/lib/model/account/actor";
import type { Action } from "@/lib/model/account/permissions";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { firstDoi } from "@/lib/model/dataset/identities";
import type { RelinkOffer } from "@/lib/model/dataset/review";
import { noSuchRepository } from "@/lib/repositories/find-repository";

type Row = Pick<DatasetState, "key" | "id" | "remoteId" | "latestRevisionId">;
type Side = Row & { title: string; clues: Record<RelinkOffer["matchedBy"], string | undefined> };

export interface Pair {
  old: Side;
  new: Side;
  matchedBy: RelinkOffer["matchedBy"];
}

/** Pairs datasets that the source has lost with newer ones that look like the same thing under a new identifier. */
export async function findPairs(actor: Actor, action: Action, repositoryId: string): Promise<Pair[]> {
  if (!(await db.repository.count({ where: { id: repositoryId, ...scope(actor, action) } }))) {
    throw noSuchRepository();
  }
  const own = query
    .selectFrom("Dataset")
    .select(["key", "id", "remoteId", "latestRevisionId"])
    .where("repositoryId", "=", repositoryId);
  const lost = await own
    .where("takenDownAt", "is", null)
    .where((eb) => eb("heldAt", "is not", null).or("withdrawnBy", "=", "source"))
    .execute();
  if (lost.length === 0) return [];

  // Two datasets that were harvested together are two datasets, so a successor must have arrived later.
  const firstLost = query
    .selectFrom("Revision")
    .select(({ fn }) => fn.min("Revision.createdAt").as("createdAt"))
    .where(
      "Revision.id",
      "in",
      lost.map((row) => row.latestRevisionId),
    );
  const arrived = await own
    .where(inSql({ ...IS_LIVE, heldAt: null }))
    .where("createdAt", ">", firstLost)
    .execute();
  if (arrived.length === 0) return [];

  let [olds, news] = [await describe(lost), await describe(arrived)];
  const pairs: Pair[] = [];
  for (const matchedBy of ["doi", "landing-page", "title"] as const) {
    const successors = soleHolders(news, matchedBy);
    for (const [clue, old] of soleHolders(olds, matchedBy)) {
      const successor = successors.get(clue);
      if (successor && successor.key > old.key) pairs.push({ old, new: successor, matchedBy });
    }
    const paired = new Set(pairs.flatMap((pair) => [pair.old, pair.new]));
    [olds, news] = [olds.filter((side) => !paired.has(side)), news.filter((side) => !paired.has(side))];
  }
  return pairs.sort((a, b) => a.old.key - b.old.key);
}

export function toOffer(pair: Pair): RelinkOffer {
  const side = ({ id, remoteId, title }: Side): RelinkOffer["old"] => ({ id, remoteId, title });
  return { old: side(pair.old), new: side(pair.new), matchedBy: pair.matchedBy };
}

/** A clue that several datasets share proves nothing. */
function soleHolders(sides: Side[], kind: RelinkOffer["matchedBy"]): Map<string, Side> {
  const holders = new Map<string, Side>();
  const shared = new Set<string>();
  for (const side of sides) {
    const clue = side.clues[kind];
    if (clue && holders.has(clue)) shared.add(clue);
    else if (clue) holders.set(clue, side);
  }
  for (const clue of shared) holders.delete(clue);
  return holders;
}

async function describe(rows: Row[]): Promise<Side[]> {
  const sides: Side[] = [];
  for (const batch of chunks(rows)) {
    const documents = await readDocuments(
      query,
      batch.map((row) => row.latestRevisionId),
    );
    for (const row of batch) {
      const document = documents.get(row.latestRevisionId);
      if (document) sides.push({ ...row, title: document.title, clues: cluesOf(document) });
    }
  }
  return sides;
}

function cluesOf(document: DatasetDocument): Side["clues"] {
  const { landingPage, title } = document;
  return {
    doi: firstDoi(document.identifiers),
    "landing-page": landingPage?.replace(/^https?:\/\/|\/$/g, ""),
    title: title.toLowerCase(),
  };
}
