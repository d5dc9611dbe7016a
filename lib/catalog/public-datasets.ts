import { query as outsideTransactions, type Query } from "@/lib/db";
import { contains } from "@/lib/db/expressions";
import { chunks } from "@/lib/db/in-batches";
import type { KeyRange } from "@/lib/db/text-index";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { diffDocuments } from "@/lib/model/dataset/diff";
import { inSql, IS_PUBLIC } from "./dataset-status";
import { applyOverrides, readDocument, unfolded } from "./read-document";

// Every document that a visitor sees is read here.

export interface PublicDataset {
  key: number;
  id: string;
  remoteId: string;
  repositoryId: string;
  repositoryName: string;
  protocol: string;
  revisionId: number;
  /** The approved revision, with a curator's overrides applied. */
  document: DatasetDocument;
  /** False once a curator has replaced what the remote id and the source's address usually repeat. */
  namesSource: boolean;
  /** When it first arrived here. */
  createdAt: Date;
  /** When its published revision arrived. */
  revisedAt: Date;
  /** When it last changed here. */
  changedAt: Date;
}

const publicDatasets = (query: Query) =>
  query
    .selectFrom("Dataset")
    .innerJoin("Repository", "Repository.id", "Dataset.repositoryId")
    .select(["Dataset.overrides", "Repository.name", "Repository.protocol"])
    .where(inSql(IS_PUBLIC));

/** Keeps the order asked for, and leaves out what is not public. */
export async function readPublicDatasets(
  which: { keys: readonly number[] } | { ids: readonly string[] },
  query: Query = outsideTransactions,
): Promise<PublicDataset[]> {
  const [column, wanted] = "keys" in which ? (["key", which.keys] as const) : (["id", which.ids] as const);
  if (wanted.length === 0) return [];

  const rows = await publicDatasets(query)
    .innerJoin("Revision", "Revision.id", "Dataset.publishedRevisionId")
    .innerJoin("CatalogEntry", "CatalogEntry.datasetKey", "Dataset.key")
    .select(["Dataset.key", "Dataset.id", "Dataset.remoteId", "Dataset.repositoryId", "Dataset.createdAt"])
    .select(["Revision.id as revisionId", "Revision.createdAt as revisedAt", "document", "changedAt"])
    .where(`Dataset.${column}`, "in", wanted)
    .execute();

  const found = new Map(rows.map((row) => [row[column], row]));
  return wanted.flatMap((one) => {
    const row = found.get(one);
    if (!row) return [];
    const { overrides, name, ...dataset } = row;
    const source = readDocument(row.document, row);
    const document = applyOverrides(source, overrides);
    return {
      ...dataset,
      repositoryName: name,
      document,
      namesSource: !overrides || namesSource(source, document),
    };
  });
}

/** By key, the ids of those that are public. */
export async function readPublicIds(keys: readonly number[]): Promise<Map<number, string>> {
  const ids = new Map<number, string>();
  for (const some of chunks(keys)) {
    const rows = await outsideTransactions
      .selectFrom("Dataset")
      .select(["key", "id"])
      .where("key", "in", some)
      .where(inSql(IS_PUBLIC))
      .execute();
    for (const { key, id } of rows) ids.set(key, id);
  }
  return ids;
}

/** The public datasets in a span of keys that may hold any of these words, which are of ASCII letters and digits. */
export async function keysMentioning(words: readonly string[], { first, last }: KeyRange): Promise<number[]> {
  const rows = await outsideTransactions
    .selectFrom("Dataset")
    .innerJoin("Revision", "Revision.id", "Dataset.publishedRevisionId")
    .select("Dataset.key")
    .where((eb) => eb.between("Dataset.key", first, last))
    .where(inSql(IS_PUBLIC))
    .where((eb) =>
      eb.or([eb("overrides", "is not", null), ...words.map((word) => contains(eb.ref("document"), word))]),
    )
    .execute();
  return rows.map(({ key }) => key);
}

function namesSource(source: DatasetDocument, shown: DatasetDocument): boolean {
  return !diffDocuments(source, shown).some(
    ({ field }) => field === "identifiers" || field === "landingPage",
  );
}

/** By revision id, those that a public dataset shows or has shown. Today's overrides cover them all. */
export async function readPublicRevisions(ids: readonly number[]): Promise<Map<number, DatasetDocument>> {
  const rows = await publicDatasets(outsideTransactions)
    .innerJoin("Revision", "Revision.datasetKey", "Dataset.key")
    .select(["Revision.id", "document", "baseId"])
    .where("Revision.id", "in", ids)
    .where("verdict", "=", "approved")
    .whereRef("Revision.id", "<=", "Dataset.publishedRevisionId")
    .execute();
  const whole = await unfolded(outsideTransactions, rows);
  return new Map(
    whole.map((row) => [row.id, applyOverrides(readDocument(row.document, row), row.overrides)]),
  );
}
