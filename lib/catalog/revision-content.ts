import { dialect, type Query, type Rows, type Transaction } from "@/lib/db";
import { packText, unpackText } from "@/lib/db/packed-text";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { qualityBits } from "@/lib/model/dataset/quality";
import { truncate } from "@/lib/model/text/clean-text";
import { hashOf } from "./fingerprint";
import { applyPatch, makePatch } from "./text-patch";

// A revision that a change of dates has replaced is folded: it keeps only patches on its successor. The latest
// and the published revision are always whole, so their columns can be read as they are.

export interface Texts {
  document: string;
  original: string;
}

/** By revision id, as they were stored. One that no longer exists is left out. */
export async function readTexts(
  query: Query,
  column: keyof Texts,
  ids: readonly number[],
): Promise<Map<number, string>> {
  if (ids.length === 0) return new Map();
  // One statement, so that no link of a chain is folded or deleted while it is read.
  const rows = await query
    .withRecursive("chain(id)", (db) =>
      db
        .selectFrom("Revision")
        .select("id")
        .where("id", "in", ids)
        .union(
          db
            .selectFrom("chain")
            .innerJoin("Revision", "Revision.id", "chain.id")
            .select("baseId as id")
            .where("baseId", "is not", null)
            .$narrowType<{ id: number }>(),
        ),
    )
    .selectFrom("chain")
    .innerJoin("Revision", "Revision.id", "chain.id")
    .select(["Revision.id", "baseId", `${column} as stored`])
    .execute();

  const texts = new Map<number, string>();
  for (const { id, baseId, stored } of rows.sort((a, b) => b.id - a.id)) {
    const text = typeof stored === "string" ? stored : unpackText(stored);
    const base = baseId === null ? undefined : texts.get(baseId);
    if (baseId !== null && base === undefined) throw new Error(`Revision ${id} has lost its base.`);
    texts.set(id, base === undefined ? text : applyPatch(base, text));
  }
  const wanted = new Set(ids);
  return new Map([...texts].filter(([id]) => wanted.has(id)));
}

export type Fold = Pick<Rows.Revision, "id" | "document" | "original">;

export function foldOf(id: number, texts: Texts, successor: Texts): Fold | undefined {
  const document = makePatch(successor.document, texts.document);
  const original = document && makePatch(successor.original, texts.original);
  return document && original ? { id, document, original: packText(original) } : undefined;
}

export async function foldRevisions(
  tx: Transaction,
  folds: readonly (Fold & { baseId: number })[],
): Promise<void> {
  await tx.sql.update("Revision", "id", folds);
  if (folds.length === 0 || dialect().provider !== "sqlite") return;
  // A row that shrinks keeps its page of the file. Setting its key moves it, and SQLite then joins empty pages.
  await tx.query
    .updateTable("Revision")
    .set(({ ref }) => ({ id: ref("id") }))
    .where(
      "id",
      "in",
      folds.map(({ id }) => id),
    )
    .execute();
}

/** Makes whole those of these revisions that are folded. */
export async function unfoldRevisions(tx: Transaction, revisionIds: readonly number[]): Promise<void> {
  if (revisionIds.length === 0) return;
  const folded = await tx.query
    .selectFrom("Revision")
    .select("id")
    .where("id", "in", revisionIds)
    .where("baseId", "is not", null)
    .execute();
  const ids = folded.map(({ id }) => id);
  const documents = await readTexts(tx.query, "document", ids);
  const originals = await readTexts(tx.query, "original", ids);
  await tx.sql.update(
    "Revision",
    "id",
    [...documents].map(([id, document]) => ({
      id,
      document,
      original: packText(originals.get(id) ?? ""),
      baseId: null,
    })),
  );
}

/** Deletes revisions, and first makes whole any that stays and is folded onto one of them. */
export async function deleteRevisions(
  tx: Transaction,
  revisions: readonly Pick<Rows.Revision, "id" | "datasetKey">[],
): Promise<void> {
  if (revisions.length === 0) return;
  const ids = revisions.map(({ id }) => id);
  const leaning = await tx.query
    .selectFrom("Revision")
    .select("id")
    .where("datasetKey", "in", [...new Set(revisions.map(({ datasetKey }) => datasetKey))])
    .where("baseId", "in", ids)
    .execute();
  await unfoldRevisions(
    tx,
    leaning.map(({ id }) => id).filter((id) => !ids.includes(id)),
  );
  await tx.query.deleteFrom("Revision").where("id", "in", ids).execute();
}

/** The columns that lists filter and sort by. */
export const derivedFrom = (document: DatasetDocument): Pick<Rows.Revision, "quality" | "title"> => ({
  quality: qualityBits(document),
  title: truncate(document.title, 300),
});

export async function rederiveRevisions(
  tx: Transaction,
  documents: ReadonlyMap<number, DatasetDocument>,
): Promise<void> {
  const rows = await tx.query
    .selectFrom("Revision")
    .select(["id", "quality", "title"])
    .where("id", "in", [...documents.keys()])
    .execute();
  const outdated = rows.flatMap(({ id, quality, title }) => {
    const document = documents.get(id);
    const derived = document && derivedFrom(document);
    return derived && (derived.quality !== quality || derived.title !== title) ? { id, ...derived } : [];
  });
  await tx.sql.update("Revision", "id", outdated);
}

/** For an upgrade. Give it all of a dataset's revisions, since one may be folded onto another. */
export async function rewriteDocuments(
  tx: Transaction,
  documents: ReadonlyMap<number, DatasetDocument>,
): Promise<void> {
  await unfoldRevisions(tx, [...documents.keys()]);
  await tx.sql.update(
    "Revision",
    "id",
    [...documents].map(([id, document]) => {
      const json = JSON.stringify(document);
      return { id, document: json, documentHash: hashOf(json), ...derivedFrom(document) };
    }),
  );
}
