import { sql, type Prisma } from "@/lib/db";
import type { DatasetDocument } from "@/lib/model/dataset";
import { applyOverrides } from "./apply-overrides";

export const IS_PUBLIC = {
  publishedRevisionId: { not: null },
  withdrawnAt: null,
  takenDownAt: null,
} satisfies Prisma.DatasetWhereInput;

export interface PublicDataset {
  key: number;
  id: string;
  remoteId: string;
  repositoryId: string;
  repositoryName: string;
  protocol: string;
  revisionId: number;
  /** The approved revision, with a curator's overrides applied. */
  document: DatasetDocument;
  /** The original record and older revisions then hold values that visitors must not see. */
  overridden: boolean;
  /** When it last changed here. */
  changedAt: Date;
}

type Row = Omit<PublicDataset, "document" | "overridden" | "changedAt"> & {
  document: string;
  overrides: string | null;
  changedAt: number;
};

/** The one way to read what visitors may see. Keeps the order asked for, and leaves out what is not public. */
export async function readPublicDatasets(
  which: { keys: readonly number[] } | { ids: readonly string[] },
): Promise<PublicDataset[]> {
  const [column, wanted] = "keys" in which ? (["key", which.keys] as const) : (["id", which.ids] as const);
  if (wanted.length === 0) return [];

  const rows = await sql.all<Row>(
    `SELECT d."key", d."id", d."remoteId", d."repositoryId", d."overrides", s."name" AS "repositoryName",
            s."protocol", r."id" AS "revisionId", r."document", e."changedAt"
     FROM "Dataset" d
     JOIN "Revision" r ON r."id" = d."publishedRevisionId"
     JOIN "Repository" s ON s."id" = d."repositoryId"
     JOIN "CatalogEntry" e ON e."datasetKey" = d."key"
     WHERE d."${column}" IN (?) AND d."withdrawnAt" IS NULL AND d."takenDownAt" IS NULL`,
    [wanted],
  );

  const found = new Map<string | number, Row>(rows.map((row) => [row[column], row]));
  return wanted.flatMap((name) => {
    const row = found.get(name);
    if (!row) return [];
    const { document, overrides, changedAt, ...rest } = row;
    return {
      ...rest,
      document: applyOverrides(JSON.parse(document) as DatasetDocument, overrides),
      overridden: overrides !== null,
      changedAt: new Date(changedAt),
    };
  });
}
