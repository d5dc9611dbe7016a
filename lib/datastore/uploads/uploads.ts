import { join } from "node:path";
import { v4 as uuid } from "uuid";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db, type Rows, transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import type { NewUpload, UploadView } from "@/lib/model/dataset/hand-made";
import { AppError } from "@/lib/model/errors";
import { discardFiles, keepFiles, kilobytes, putFile } from "@/lib/storage/inventory";
import { readStored } from "@/lib/storage/local-files";
import { withWorkFolder } from "@/lib/storage/scratch";
import { ImportError } from "../import-error";
import { uploadKey } from "../layout";
import type { Download } from "../query/download";
import { type Delivery, receiveCsv } from "../receive-csv";
import { organisationFor } from "./organisation-for";
import { uploadIdIn, uploadUrl } from "./upload-url";

/** Stores a CSV file for a dataset that is about to name it. Until then only its organisation can read it. */
export async function receiveUpload(actor: Actor, input: NewUpload, delivery: Delivery): Promise<UploadView> {
  const { id: organisationId } = await organisationFor(actor, input.organisationId);
  const upload = { id: uuid(), organisationId, fileName: input.fileName };
  const key = uploadKey(upload.id);
  try {
    const bytes = await withWorkFolder(async (folder) => {
      const file = join(folder, "upload");
      const { bytes } = await receiveCsv(file, delivery);
      if (bytes === 0) throw new ImportError("empty", message("datastore.problem.emptyUpload"));
      await putFile(key, file, { signal: delivery.signal });
      return bytes;
    });
    await transaction(async (tx) => {
      await tx.upload.create({ data: { ...upload, diskKilobytes: kilobytes(bytes) } });
      await keepFiles(tx, [key], { uploadId: upload.id });
    });
    return { id: upload.id, url: uploadUrl(upload), bytes };
  } catch (error) {
    await discardFiles([key]);
    throw error;
  }
}

export async function readUpload(actor: Actor, { id }: { id: string }): Promise<Download> {
  const upload = await db.upload.findUnique({ where: { id } });
  if (!upload || !(can(actor, "dataset.read", upload.organisationId) || (await isPublic(upload)))) {
    throw new AppError("not_found", message("datastore.notFound.file"));
  }
  const [, name, extension = ""] = /^(.+?)(\.\w+)?$/s.exec(upload.fileName) ?? [];
  return { name, format: /tsv/i.test(extension) ? "tsv" : "csv", pieces: readStored(uploadKey(id)) };
}

/** A file that only a waiting or an earlier revision names is not public, though its dataset is. */
async function isPublic({ id, datasetId }: Rows.Upload): Promise<boolean> {
  const [dataset] = await readPublicDatasets({ ids: datasetId ? [datasetId] : [] });
  return !!dataset?.document.distributions.some(({ downloadUrl }) => uploadIdIn(downloadUrl) === id);
}
