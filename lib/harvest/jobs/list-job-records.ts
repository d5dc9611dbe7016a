import { parseStoredDocument, readDocuments } from "@/lib/catalog/read-document";
import { db, query, type Rows } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { findHarvester } from "@/lib/harvesters/registry";
import { sayStored } from "@/lib/messages/stored";
import type { Actor } from "@/lib/model/account/actor";
import { diffDocuments } from "@/lib/model/dataset/diff";
import { HoldVerdict } from "@/lib/model/dataset/holds";
import {
  JobSettings,
  type JobRecordView,
  type ListJobRecords,
  type RecordOutcome,
} from "@/lib/model/job/job";
import type { List } from "@/lib/model/paging";
import { findJob } from "./get-job";

/** The records that a job touched, each with what it changed. */
export async function listJobRecords(
  actor: Actor,
  { id, outcome, limit, offset }: ListJobRecords,
): Promise<List<JobRecordView>> {
  const job = await findJob(actor, "repository.read", id);
  const where = { jobId: id, outcome };
  const [records, total, originalUrl] = await Promise.all([
    db.jobRecord.findMany({ where, orderBy: [{ outcome: "asc" }, { id: "asc" }], take: limit, skip: offset }),
    db.jobRecord.count({ where }),
    sourceLinks(job),
  ]);

  const datasets = await db.dataset.findMany({
    where: { key: { in: records.flatMap((record) => record.datasetKey ?? []) } },
    select: { key: true, id: true, latestRevisionId: true },
  });
  const byKey = new Map(datasets.map((dataset) => [dataset.key, dataset]));
  const documents = await readDocuments(query, [
    ...records.flatMap((record) => [record.revisionId ?? 0, record.previousRevisionId ?? 0]),
    ...datasets.map((dataset) => dataset.latestRevisionId),
  ]);

  const items = records.map((record): JobRecordView => {
    const dataset = byKey.get(record.datasetKey ?? 0);
    const before = documents.get(record.previousRevisionId ?? 0);
    const after = record.document
      ? parseStoredDocument(record.document)
      : documents.get(record.revisionId ?? 0);
    // Retention may have removed the earlier revision, and then there is nothing to compare with.
    const comparable = after && (before || record.previousRevisionId === null);
    return {
      id: record.id,
      outcome: record.outcome as RecordOutcome,
      remoteId: record.remoteId,
      datasetId: dataset?.id ?? null,
      title:
        record.title ?? (after ?? before ?? documents.get(dataset?.latestRevisionId ?? 0))?.title ?? null,
      place: sayStored(record.place),
      excerpt: record.excerpt,
      originalUrl: (record.remoteId && originalUrl(record.remoteId)) || null,
      returned: record.returned,
      message: sayStored(record.message),
      hold: record.decidedBy
        ? { verdict: HoldVerdict.parse(record.holdVerdict), by: record.decidedBy }
        : null,
      changes: comparable ? diffDocuments(before, after) : [],
    };
  });
  return { items, total };
}

/** A plug-in may have been removed or changed since the job ran. Its history still opens, without links. */
async function sourceLinks(job: Rows.Job): Promise<(remoteId: string) => string | undefined> {
  const { url, options } = parseJsonColumn(JobSettings, job.settings);
  const harvester = await findHarvester(job.protocol).catch(() => undefined);
  const parsed = harvester?.options.safeParse(options);
  return (remoteId) => {
    const link = parsed?.success
      ? harvester?.originalUrl?.(remoteId, { url, options: parsed.data })
      : undefined;
    return link && /^https?:\/\//i.test(link) ? link : undefined;
  };
}
