import { submitDataset, type Submission } from "@/lib/catalog/submit-dataset";
import { db, type Rows, type Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { type Actor, scope } from "@/lib/model/account/actor";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { DIRECT } from "@/lib/model/dataset/direct";
import type {
  CreateDataset,
  HandMadeFile,
  ReviseDataset,
  SubmittedDataset,
  UnpublishedDataset,
} from "@/lib/model/dataset/hand-made";
import { AppError, invalidField } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { List, Paging } from "@/lib/model/paging";
import { fileNameIn } from "../dictionary/resolve-dictionary";
import { organisationFor } from "./organisation-for";
import { uploadIdIn } from "./upload-url";

/** For a publisher with no catalog to harvest. The dataset waits for the same approval as a harvested one. */
export async function createDataset(actor: Actor, input: CreateDataset): Promise<SubmittedDataset> {
  return submit(actor, await organisationFor(actor, input.organisationId), input);
}

export async function reviseDataset(
  actor: Actor,
  input: ReviseDataset,
  ifMatch?: IfMatch,
): Promise<SubmittedDataset> {
  const repository = await db.repository.findFirst({
    where: { protocol: DIRECT, datasets: { some: { id: input.id } }, ...scope(actor, "dataset.submit") },
    include: { organisation: true },
  });
  if (!repository) throw new AppError("not_found", message("datastore.notFound.handMade"));
  return submit(actor, repository.organisation, input, { id: input.id, ifMatch });
}

/** Hand-made datasets whose latest revision waits for a verdict or was rejected, newest first. */
export async function listSubmissions(
  actor: Actor,
  { limit, offset }: Paging,
): Promise<List<UnpublishedDataset>> {
  const repositories = await db.repository.findMany({
    where: { protocol: DIRECT, ...scope(actor, "dataset.submit") },
    select: { id: true },
  });
  const where = {
    repositoryId: { in: repositories.map(({ id }) => id) },
    takenDownAt: null,
    latest: { verdict: { in: ["pending", "rejected"] } },
  };
  const datasets = await db.dataset.findMany({
    where,
    select: { id: true, latest: { select: { title: true, verdict: true, reason: true } } },
    orderBy: { latestRevisionId: "desc" },
    take: limit,
    skip: offset,
  });
  const items = datasets.map(({ id, latest: { title, verdict, reason } }) => {
    return { id, title, status: verdict as UnpublishedDataset["status"], reason };
  });
  return { items, total: await db.dataset.count({ where }) };
}

async function submit(
  actor: Actor,
  organisation: Rows.Organisation,
  input: CreateDataset,
  revised?: Pick<Submission, "id" | "ifMatch">,
): Promise<SubmittedDataset> {
  const { id, status } = await submitDataset(actor, {
    ...revised,
    organisationId: organisation.id,
    draft: draftOf(input, organisation.name),
    attach: (tx, datasetId) => claimUploads(tx, organisation.id, datasetId, input.files),
  });
  return { id, status };
}

async function claimUploads(
  tx: Transaction,
  organisationId: string,
  datasetId: string,
  files: HandMadeFile[],
): Promise<void> {
  for (const [place, { url }] of files.entries()) {
    const id = uploadIdIn(url);
    if (!id) continue;
    const where = { id, organisationId, OR: [{ datasetId: null }, { datasetId }] };
    const { count } = await tx.upload.updateMany({ where, data: { datasetId } });
    if (count === 0) throw invalidField(`files.${place}.url`, message("datastore.refused.uploadTaken"));
  }
}

function draftOf(input: CreateDataset, publisher: string): DatasetDraft {
  const { title, description, keywords, license, contactEmail, files } = input;
  return {
    title,
    description,
    keywords,
    publisher: { name: publisher },
    contacts: [{ email: contactEmail }],
    license: /^https?:\/\//.test(license ?? "") ? { url: license } : { title: license },
    distributions: files.map(({ url, title, describedBy }) => {
      const isTsv = /\.tsv$/i.test(fileNameIn(url));
      return {
        title: title || fileNameIn(url),
        downloadUrl: url,
        format: isTsv ? "TSV" : "CSV",
        mediaType: isTsv ? "text/tab-separated-values" : "text/csv",
        describedBy,
        describedByType: describedBy && "application/vnd.tableschema+json",
      };
    }),
  };
}
