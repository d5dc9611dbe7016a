import { db } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { DatasetDocument } from "@/lib/model/dataset";
import type { DatasetView } from "@/lib/model/dataset-view";
import { diffDocuments } from "@/lib/model/diff";
import type { Origin } from "@/lib/model/search";
import { currentCatalog } from "@/lib/search/memory/follow-catalog";
import { applyOverrides } from "../apply-overrides";
import { statusOf } from "../dataset-state";
import { readPublicDatasets } from "../public-datasets";
import { protocolTitle, sourceUrl } from "./protocols";
import { originOf } from "./search-hit";
import { mayReadOriginal, visibleDataset } from "./visible-dataset";

export async function getDataset(actor: Actor, { id }: { id: string }): Promise<DatasetView> {
  const dataset = await visibleDataset(actor, id);
  const [revision, repository, copies] = await Promise.all([
    db.revision.findUniqueOrThrow({
      where: { id: dataset.shownRevisionId },
      select: { document: true, createdAt: true, jobId: true },
    }),
    db.repository.findUniqueOrThrow({
      where: { id: dataset.repositoryId },
      select: { name: true, protocol: true, url: true, options: true, state: true, lastSuccessAt: true },
    }),
    copiesOf(dataset.key),
  ]);

  const source = JSON.parse(revision.document) as DatasetDocument;
  const document = applyOverrides(source, dataset.overrides);
  const overridden = dataset.overrides ? diffDocuments(source, document) : [];
  // The remote id and the source's address usually repeat these two fields.
  const namesSource =
    dataset.isStaff || !overridden.some(({ field }) => field === "identifiers" || field === "landingPage");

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
      revisionId: dataset.shownRevisionId,
      revisedAt: revision.createdAt.toISOString(),
      hasOriginal: await mayReadOriginal(dataset, dataset.shownRevisionId),
      copies,
    },
    staff: dataset.isStaff ? { jobId: revision.jobId, overridden } : undefined,
  };
}

async function copiesOf(key: number): Promise<Origin[]> {
  const { doubles } = (await currentCatalog()).memory;
  const keys = doubles.groupOf(key).filter((other) => other !== key);
  return (await readPublicDatasets({ keys })).map(originOf);
}
