import { inSql, IS_PUBLIC } from "@/lib/catalog/dataset-status";
import { readDocuments } from "@/lib/catalog/read-document";
import { db, query } from "@/lib/db";
import { contains, spaced } from "@/lib/db/expressions";
import { message } from "@/lib/messages/message";
import { type Actor, scope } from "@/lib/model/account/actor";
import type { Action } from "@/lib/model/account/permissions";
import { copyIdentities } from "@/lib/model/dataset/identities";
import type { Copy } from "@/lib/model/dataset/review";
import { AppError, invalidField } from "@/lib/model/errors";
import type { List } from "@/lib/model/paging";
import { Duplicates } from "@/lib/search/memory/duplicates";
import { currentCatalog } from "@/lib/search/memory/follow-catalog";
import { readStaffDatasets } from "./staff-datasets";

const MOST_CANDIDATES = 200;

export async function listCopies(actor: Actor, { id }: { id: string }): Promise<List<Copy>> {
  const items = await describeCopies((await withCopies(actor, "dataset.override", id)).copyKeys);
  return { items, total: items.length };
}

export async function describeCopies(keys: number[]): Promise<Copy[]> {
  const datasets = await readStaffDatasets(keys);
  return datasets.map(({ id, title, status, repositoryName }) => ({ id, title, status, repositoryName }));
}

/** A dataset's key, and those of its copies on which the actor may do this: all, or the ones chosen. */
export async function withCopies(
  actor: Actor,
  action: Action,
  id: string,
  chosen?: string[],
): Promise<{ key: number; copyKeys: number[] }> {
  const repository = scope(actor, action);
  const { key } = (await db.dataset.findFirst({ where: { id, repository }, select: { key: true } })) ?? {};
  if (!key) throw new AppError("not_found", message("catalog.noSuchDataset"));
  const found = chosen?.length === 0 ? [] : await findCopies(key);
  const copies = await db.dataset.findMany({
    where: { key: { in: found.map(({ key }) => key) }, repository },
    select: { key: true, id: true },
    orderBy: { key: "asc" },
  });
  const stranger = chosen?.find((id) => !copies.some((copy) => copy.id === id));
  if (stranger) throw invalidField("copies", message("review.notACopy", { id: stranger }));
  return { key, copyKeys: copies.filter(({ id }) => chosen?.includes(id) ?? true).map(({ key }) => key) };
}

interface Named {
  key: number;
  id: string;
  repositoryId: string;
  identities: string[];
}

/** Those that search merges with it, and those that it would if they were all public. */
async function findCopies(key: number): Promise<Named[]> {
  const [{ identities = [] } = {}] = await readNames([key]);
  const { duplicates: searched } = (await currentCatalog()).memory;
  const merged = searched.groupOf(key);
  const candidates = await readNames([
    ...new Set([...merged, ...searched.holdersOf(identities), ...(await unpublishedHolders(identities))]),
  ]);

  const duplicates = new Duplicates();
  for (const dataset of candidates) duplicates.set(dataset.key, dataset.repositoryId, dataset.identities);
  const group = new Set([...merged, ...duplicates.groupOf(key)]);
  return candidates.filter((dataset) => dataset.key !== key && group.has(dataset.key));
}

async function readNames(keys: number[]): Promise<Named[]> {
  const datasets = await db.dataset.findMany({ where: { key: { in: keys } }, orderBy: { key: "asc" } });
  const shownOf = (dataset: (typeof datasets)[number]): number =>
    dataset.publishedRevisionId ?? dataset.latestRevisionId;
  const documents = await readDocuments(query, datasets.map(shownOf));
  return datasets.map((dataset) => ({
    ...dataset,
    identities: copyIdentities(documents.get(shownOf(dataset)) ?? { identifiers: [] }, dataset.remoteId),
  }));
}

/** Search knows only what is public, so the rest is looked through for each name, less its kind and scheme. */
async function unpublishedHolders(identities: string[]): Promise<number[]> {
  if (identities.length === 0) return [];
  const names = identities.map((name) => name.replace(/^(series |service )?(doi:|hdl:|\/\/)?/, ""));
  const rows = await query
    .selectFrom("Dataset")
    .innerJoin("Revision", "Revision.id", "Dataset.latestRevisionId")
    .select("key")
    .where(({ not }) => not(inSql(IS_PUBLIC)))
    .where("withdrawnBy", "is distinct from", "relink")
    .where(({ or, ref }) => or(names.map((name) => contains(spaced(ref("remoteId"), ref("document")), name))))
    .limit(MOST_CANDIDATES)
    .execute();
  return rows.map(({ key }) => key);
}
