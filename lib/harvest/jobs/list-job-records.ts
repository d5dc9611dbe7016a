import { readDocuments } from "@/lib/catalog/dataset-state";
import { db, sql, type Rows } from "@/lib/db";
import { findHarvester } from "@/lib/harvesters/registry";
import type { Actor } from "@/lib/model/actor";
import type { DatasetDocument } from "@/lib/model/dataset";
import { diffDocuments } from "@/lib/model/diff";
import { JobSettings, type JobRecordView, type ListJobRecords, type RecordOutcome } from "@/lib/model/job";
import type { List } from "@/lib/model/paging";
import { findJob } from "./get-job";

/** The records that a job touched, each with what it changed. */
export async function listJobRecords(
  actor: Actor,
  { id, outcome, limit, offset }: ListJobRecords,
): Promise<List<JobRecordView>> {
  const job = await findJob(actor, id);
  const where = { jobId: id, outcome };
  const [records, total, originalUrl] = await Promise.all([
    db.jobRecord.findMany({ where, orderBy: [{ outcome: "asc" }, { id: "asc" }], take: limit, skip: offset }),
    db.jobRecord.count({ where }),
    sourceLinks(job),
  ]);

  const datasets = await sql.all<{ key: number; id: string; latestRevisionId: number }>(
    `SELECT "key", "id", "latestRevisionId" FROM "Dataset" WHERE "key" IN (?)`,
    [records.flatMap((record) => record.datasetKey ?? [])],
  );
  const byKey = new Map(datasets.map((dataset) => [dataset.key, dataset]));
  const documents = await readDocuments(sql, [
    ...records.flatMap((record) => [record.revisionId ?? 0, record.previousRevisionId ?? 0]),
    ...datasets.map((dataset) => dataset.latestRevisionId),
  ]);

  const items = records.map((record): JobRecordView => {
    const dataset = byKey.get(record.datasetKey ?? 0);
    const before = documents.get(record.previousRevisionId ?? 0);
    const after = record.document
      ? (JSON.parse(record.document) as DatasetDocument)
      : documents.get(record.revisionId ?? 0);
    // Retention may have removed the earlier revision, and then there is nothing to compare with.
    const comparable = after && (before || record.previousRevisionId === null);
    return {
      id: record.id,
      outcome: record.outcome as RecordOutcome,
      remoteId: record.remoteId,
      datasetId: dataset?.id ?? null,
      title: (after ?? before ?? documents.get(dataset?.latestRevisionId ?? 0))?.title ?? null,
      originalUrl: (record.remoteId && originalUrl(record.remoteId)) || null,
      returned: record.returned,
      message: record.message,
      changes: comparable ? diffDocuments(before, after) : [],
    };
  });
  return { items, total };
}

/** A plug-in may have been removed or changed since the job ran. Its history still opens, without links. */
async function sourceLinks(job: Rows.Job): Promise<(remoteId: string) => string | undefined> {
  const { url, options } = JobSettings.parse(JSON.parse(job.settings));
  const harvester = await findHarvester(job.protocol).catch(() => undefined);
  const parsed = harvester?.options.safeParse(options);
  return (remoteId) => {
    const link = parsed?.success
      ? harvester?.originalUrl?.(remoteId, { url, options: parsed.data })
      : undefined;
    return link && /^https?:\/\//i.test(link) ? link : undefined;
  };
}
