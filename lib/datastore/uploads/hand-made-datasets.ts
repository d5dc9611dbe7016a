import { submitDataset } from "@/lib/catalog/submit-dataset";
import { db, type Rows } from "@/lib/db";
import { ownedBy, type Actor } from "@/lib/model/actor";
import type { DatasetDraft } from "@/lib/model/dataset";
import { DIRECT } from "@/lib/model/direct";
import { AppError, invalidField } from "@/lib/model/errors";
import type {
  CreateDataset,
  ReviseDataset,
  SubmittedDataset,
  UnpublishedDataset,
} from "@/lib/model/hand-made-dataset";
import type { List, Paging } from "@/lib/model/paging";
import { fileNameIn } from "../dictionary/resolve-dictionary";
import { organisationFor } from "./organisation-for";
import { uploadIdIn } from "./upload-url";

/** For a publisher with no catalog to harvest. The dataset waits for the same approval as a harvested one. */
export async function createDataset(actor: Actor, input: CreateDataset): Promise<SubmittedDataset> {
  return submit(actor, await organisationFor(actor, input.organisationId), input);
}

export async function reviseDataset(actor: Actor, input: ReviseDataset): Promise<SubmittedDataset> {
  const repository = await db.repository.findFirst({
    where: { protocol: DIRECT, datasets: { some: { id: input.id } }, ...ownedBy(actor) },
    include: { organisation: true },
  });
  if (!repository) throw new AppError("not_found", "That dataset does not exist, or was not made by hand.");
  return submit(actor, repository.organisation, input, input.id);
}

/** Hand-made datasets whose latest revision waits for a verdict or was rejected, newest first. */
export async function listSubmissions(
  actor: Actor,
  { limit, offset }: Paging,
): Promise<List<UnpublishedDataset>> {
  const repositories = await db.repository.findMany({
    where: { protocol: DIRECT, ...ownedBy(actor) },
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
  id?: string,
): Promise<SubmittedDataset> {
  const organisationId = organisation.id;
  const uploadIds = input.files.map((file) => uploadIdIn(file.url));
  const isAvailable = {
    id: { in: uploadIds.filter((uploadId) => uploadId !== undefined) },
    organisationId,
    OR: [{ datasetId: null }, { datasetId: id ?? null }],
  };
  const available = await db.upload.findMany({ where: isAvailable });
  const lost = uploadIds.findIndex(
    (uploadId) => uploadId && !available.some((upload) => upload.id === uploadId),
  );
  if (lost >= 0) {
    const message = "That upload has expired or belongs to another dataset. Upload the file again.";
    throw invalidField(`files.${lost}.url`, message);
  }

  const dataset = await submitDataset(actor, {
    organisationId,
    id,
    draft: draftOf(input, organisation.name),
  });
  await db.upload.updateMany({ where: isAvailable, data: { datasetId: dataset.id } });
  return { id: dataset.id, status: dataset.status };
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
