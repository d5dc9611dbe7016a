import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { IS_PUBLIC, readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db, type Rows } from "@/lib/db";
import { charsetOf } from "@/lib/http/decode-text";
import type { HttpClientOptions } from "@/lib/http/types";
import { uploadFile } from "../layout";
import { uploadIdIn } from "../uploads/upload-url";

/** Where a table's file comes from. */
export interface Origin {
  /** Safe to show to the public: never a path on this machine. */
  shownUrl: string;
  /** Set when the file is on this machine. */
  path?: string;
  client: HttpClientOptions;
}

/** Only the command line makes tables that stand alone, so no catalog can name a local file. */
export function standaloneOrigin(url: string): Origin {
  const path = url.startsWith("file:") ? fileURLToPath(url) : undefined;
  return { shownUrl: path ? basename(path) : url, path, client: {} };
}

/** Undefined when nothing should be imported: the dataset is not public, or its repository has tables off. */
export async function originOf({ datasetKey, url }: Rows.DataTable): Promise<Origin | undefined> {
  if (datasetKey === null) return standaloneOrigin(url);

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
    path: upload ? uploadFile(upload.id) : undefined,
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
