import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { IS_PUBLIC } from "@/lib/catalog/dataset-status";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db, type Rows } from "@/lib/db";
import { charsetOf } from "@/lib/http/decode-text";
import type { HttpClientOptions } from "@/lib/http/types";
import { uploadIdIn } from "../uploads/upload-url";
import { fileOnThisMachine, uploadedFile, type LocalFile } from "./local-file";

/** Where a table's file comes from. */
export interface FileSource {
  /** Safe to show to the public: never a path on this machine. */
  shownUrl: string;
  /** Set when there is nothing to download. */
  file?: LocalFile;
  client: HttpClientOptions;
}

/** Only the command line makes tables that stand alone, so no catalog can name a local file. */
export function standaloneSource(url: string): FileSource {
  const path = url.startsWith("file:") ? fileURLToPath(url) : undefined;
  if (!path) return { shownUrl: url, client: {} };
  return { shownUrl: basename(path), file: fileOnThisMachine(path), client: {} };
}

/** Undefined when nothing should be imported: the dataset is not public, or its repository has tables off. */
export async function fileSourceOf({ datasetKey, url }: Rows.DataTable): Promise<FileSource | undefined> {
  if (datasetKey === null) return standaloneSource(url);

  const dataset = await db.dataset.findFirst({
    where: { key: datasetKey, ...IS_PUBLIC, repository: { importTables: true } },
    select: { id: true, repository: { select: { userAgent: true, delayMs: true } } },
  });
  if (!dataset) return undefined;

  const uploadId = uploadIdIn(url);
  const upload = uploadId && (await db.upload.findFirst({ where: { id: uploadId, datasetId: dataset.id } }));
  const { userAgent, delayMs } = dataset.repository;
  return {
    shownUrl: url,
    file: upload ? uploadedFile(upload.id) : undefined,
    // A repository's credentials stay out: a table is public, so its file must be too.
    client: { userAgent: userAgent ?? undefined, delayMs },
  };
}

/** The `charset` in a distribution's media type. */
export async function declaredCharset({ datasetKey, position }: Rows.DataTable): Promise<string | undefined> {
  const [dataset] = await readPublicDatasets({ keys: datasetKey === null ? [] : [datasetKey] });
  const mediaType = dataset?.document.distributions[position]?.mediaType ?? "";
  return charsetOf(new Headers({ "content-type": mediaType.replace(/[^ -~]/g, "") }));
}
