import { z } from "zod";
import { config } from "@/lib/config";
import type { Query, Rows } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { DatasetDocument, type DatasetDraft, DatasetField } from "@/lib/model/dataset/dataset";
import { DIRECT } from "@/lib/model/dataset/direct";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { Overrides } from "@/lib/model/dataset/review";
import { withAccessRights } from "@/lib/model/dataset/terms";
import { replaceFields } from "./replace-fields";
import { readTexts } from "./revision-content";

// Documents as they are stored, whoever may see them. What visitors get comes from `public-datasets.ts`.

const UPLOAD_ORIGIN = /^https?:\/\/[^/]+(?=\/api\/v1\/uploads\/)/;

/** Compiled, and only checked, because copying each document would cost a feed as much as parsing it. */
const StoredDocument = z.compile(DatasetDocument);
const SomeFields = DatasetDocument.partial();

/**
 * Reads a document of any version as one of today's. Version 1 has no field for access rights, though many state
 * them, and may have a number where a plug-in gave one for a text. What only its original can supply comes with
 * `upgradeDatasets`.
 */
export function parseStoredDocument(text: string): DatasetDocument {
  const stored: unknown = JSON.parse(text);
  const document = StoredDocument.validate(stored) ? stored : normaliseDataset(stored as DatasetDraft);
  return document.accessRights ? document : withAccessRights(document);
}

/**
 * A stored revision's document. One that was made by hand names this portal's address and its organisation,
 * either of which may have changed since, so it is read with today's.
 */
export function readDocument(
  stored: string,
  repository: { protocol: string; name: string },
): DatasetDocument {
  const document = parseStoredDocument(stored);
  if (repository.protocol !== DIRECT) return document;
  return {
    ...document,
    publisher: document.publisher && { ...document.publisher, name: repository.name },
    distributions: document.distributions.map((file) => ({
      ...file,
      downloadUrl: file.downloadUrl?.replace(UPLOAD_ORIGIN, config().HARVEST_PUBLIC_URL),
    })),
  };
}

/** By revision id. One that no longer exists is left out. */
export async function readDocuments(
  query: Query,
  revisionIds: readonly number[],
): Promise<Map<number, DatasetDocument>> {
  if (revisionIds.length === 0) return new Map();
  const rows = await query
    .selectFrom("Revision")
    .innerJoin("Dataset", "Dataset.key", "Revision.datasetKey")
    .innerJoin("Repository", "Repository.id", "Dataset.repositoryId")
    .select(["Revision.id", "document", "baseId", "protocol", "name"])
    .where("Revision.id", "in", revisionIds)
    .execute();
  return new Map((await unfolded(query, rows)).map((row) => [row.id, readDocument(row.document, row)]));
}

/** Gives the folded ones among these revisions their whole document. */
export async function unfolded<Row extends Pick<Rows.Revision, "id" | "document" | "baseId">>(
  query: Query,
  rows: Row[],
): Promise<Row[]> {
  const folded = rows.filter(({ baseId }) => baseId !== null).map(({ id }) => id);
  const whole = await readTexts(query, "document", folded);
  return rows.flatMap((row) => {
    const document = row.baseId === null ? row.document : whole.get(row.id);
    return document === undefined ? [] : { ...row, document };
  });
}

/** Takes a dataset's overrides column. A field that a curator emptied is null. */
export function parseOverrides(stored: string | null): Overrides {
  return parseJsonColumn(Overrides, stored) ?? {};
}

export function applyOverrides(document: DatasetDocument, stored: string | null): DatasetDocument {
  if (!stored) return document;
  const overrides = parseOverrides(stored);
  const values = Object.entries(overrides).filter(([, value]) => value !== null);
  return replaceFields(
    document,
    DatasetField.options.filter((field) => field in overrides),
    SomeFields.parse(Object.fromEntries(values)),
  );
}
