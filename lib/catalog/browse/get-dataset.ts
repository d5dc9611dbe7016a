import { db, query } from "@/lib/db";
import type { Actor } from "@/lib/model/account/actor";
import type { DatasetView } from "@/lib/model/dataset/view";
import type { Origin } from "@/lib/model/search/search";
import { currentCatalog } from "@/lib/search/memory/follow-catalog";
import { statusOf } from "../dataset-status";
import { datasetEtag, readReviewed } from "../editable-dataset";
import { readPublicDatasets } from "../public-datasets";
import { protocolTitle, sourceUrl } from "./protocols";
import { originOf } from "./search-hit";
import { mayReadOriginal, shownVersion, visibleDataset } from "./visible-dataset";

export async function getDataset(actor: Actor, { id }: { id: string }): Promise<DatasetView> {
  const dataset = await visibleDataset(actor, id);
  // A visitor gets no ETag, since it would tell them that a change is waiting.
  const [reviewed] = dataset.isStaff ? await readReviewed(query, [dataset.key]) : [];
  const [{ document, revisionId, revisedAt, namesSource, staff }, repository, copies] = await Promise.all([
    shownVersion(dataset),
    db.repository.findUniqueOrThrow({
      where: { id: dataset.repositoryId },
      select: { name: true, protocol: true, url: true, options: true, state: true, lastSuccessAt: true },
    }),
    copiesOf(dataset.key),
  ]);

  return {
    id,
    status: statusOf(dataset),
    ...document,
    provenance: {
      repositoryId: dataset.repositoryId,
      repositoryName: repository.name,
      protocol: repository.protocol,
      protocolTitle: await protocolTitle(repository.protocol),
      remoteId: namesSource ? dataset.remoteId : undefined,
      sourceUrl: namesSource ? await sourceUrl(repository, dataset.remoteId) : undefined,
      lastHarvestedAt: repository.lastSuccessAt?.toISOString() ?? null,
      revisionId,
      revisedAt: revisedAt.toISOString(),
      hasOriginal: await mayReadOriginal(dataset, revisionId),
      copies,
    },
    etag: reviewed && datasetEtag(reviewed),
    staff,
  };
}

async function copiesOf(key: number): Promise<Origin[]> {
  const { duplicates } = (await currentCatalog()).memory;
  const keys = duplicates.groupOf(key).filter((other) => other !== key);
  return (await readPublicDatasets({ keys })).map(originOf);
}
