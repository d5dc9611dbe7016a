import { v4 as uuid } from "uuid";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db, type Rows } from "@/lib/db";
import { isStaffOf, type Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { NewUpload, UploadView } from "@/lib/model/hand-made-dataset";
import { moveDurably, piecesOf, remove } from "../disk";
import { ImportError } from "../import-error";
import { uploadFile } from "../layout";
import type { Download } from "../query/download";
import { type Delivery, receiveCsv } from "../receive-csv";
import { kilobytes } from "../size-limits";
import { organisationFor } from "./organisation-for";
import { uploadIdIn, uploadUrl } from "./upload-url";

/** Stores a CSV file for a dataset that is about to name it. Until then only its organisation can read it. */
export async function receiveUpload(actor: Actor, input: NewUpload, delivery: Delivery): Promise<UploadView> {
  const { id: organisationId } = await organisationFor(actor, input.organisationId);
  const upload = { id: uuid(), organisationId, fileName: input.fileName };
  const partial = `${uploadFile(upload.id)}.partial`;
  try {
    const { bytes } = await receiveCsv(partial, delivery);
    if (bytes === 0) throw new ImportError("empty", "The file is empty.");
    await moveDurably(partial, uploadFile(upload.id));
    await db.upload.create({ data: { ...upload, diskKilobytes: kilobytes(bytes) } });
    return { id: upload.id, url: uploadUrl(upload), bytes };
  } finally {
    await remove(partial);
  }
}

export async function readUpload(actor: Actor, { id }: { id: string }): Promise<Download> {
  const upload = await db.upload.findUnique({ where: { id } });
  if (!upload || !(isStaffOf(actor, upload.organisationId) || (await isPublic(upload)))) {
    throw new AppError("not_found", "That file does not exist.");
  }
  const [, name, extension = ""] = /^(.+?)(\.\w+)?$/s.exec(upload.fileName) ?? [];
  return { name, format: /tsv/i.test(extension) ? "tsv" : "csv", pieces: piecesOf(uploadFile(id)) };
}

/** A file that only a waiting or an earlier revision names is not public, though its dataset is. */
async function isPublic({ id, datasetId }: Rows.Upload): Promise<boolean> {
  const [dataset] = await readPublicDatasets({ ids: datasetId ? [datasetId] : [] });
  return !!dataset?.document.distributions.some(({ downloadUrl }) => uploadIdIn(downloadUrl) === id);
}
