import { randomUUID } from "node:crypto";
import { draftRevisions } from "@/lib/catalog/compare-records";
import { lockRepository } from "@/lib/catalog/dataset-state";
import { storeRevisions } from "@/lib/catalog/store-revisions";
import { readRecordSummaries } from "@/lib/catalog/stored-records";
import { db, type Prisma, query, type Rows, transaction } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { harvestInForeground } from "@/lib/harvest/harvest-in-foreground";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import type { QueueHarvest } from "@/lib/model/job/job";

/** An accepted CKAN repository that publishes without review, in an organisation of its own, unless told otherwise. */
export async function createRepository(fields: Partial<Prisma.RepositoryUncheckedCreateInput> = {}) {
  const organisationId =
    fields.organisationId ?? (await db.organisation.create({ data: { name: `Agency ${randomUUID()}` } })).id;
  return db.repository.create({
    data: {
      name: "Test catalog",
      url: "https://catalog.example.org",
      protocol: "ckan",
      frequency: "daily",
      review: "none",
      state: "accepted",
      ...fields,
      organisationId,
    },
  });
}

/**
 * Stores drafts as a harvest would. A draft with a known `remoteId` (by default its title) is a change. Its
 * original is its own JSON, unless it has `xml`.
 */
export async function seedDatasets(
  repository: Pick<Rows.Repository, "id" | "review">,
  drafts: (DatasetDraft & { remoteId?: string; xml?: string })[],
) {
  const datasets: Rows.Dataset[] = [];
  for (const batch of chunks(drafts)) {
    const records = batch.map(({ remoteId, xml, ...draft }) => ({
      remoteId: remoteId ?? String(draft.title),
      document: normaliseDataset(draft),
      original: xml ?? JSON.stringify(draft),
      originalType: xml ? "application/xml" : "application/json",
    }));
    const remoteIds = records.map((record) => record.remoteId);
    const revisions = await draftRevisions(
      records,
      await readRecordSummaries(query, repository.id, remoteIds),
    );
    await transaction(async (tx) => {
      await lockRepository(tx, repository.id);
      await storeRevisions(tx, { repository, drafts: revisions, seenAtSource: true });
    });
    const rows = await db.dataset.findMany({
      where: { repositoryId: repository.id, remoteId: { in: remoteIds } },
    });
    datasets.push(...remoteIds.map((remoteId) => rows.find((row) => row.remoteId === remoteId)!));
  }
  return datasets;
}

/** Runs a whole harvest in this process and returns the ended job. */
export function harvestNow(repository: { id: string }, request: Partial<QueueHarvest> = {}) {
  return harvestInForeground(COMMAND_LINE, { repositoryId: repository.id, mode: "regular", ...request });
}
