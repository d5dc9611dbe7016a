import { query } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { unpackText } from "@/lib/db/packed-text";
import { DatasetField } from "@/lib/model/dataset/dataset";
import { diffDocuments } from "@/lib/model/dataset/diff";
import { siteSettings } from "@/lib/site/settings";
import { inSql, IS_PUBLIC } from "./dataset-status";
import { maskedFields } from "./fingerprint";
import { coveredBy } from "./locked-fields";
import type { PublicDataset } from "./public-datasets";
import { parseOverrides, readDocuments } from "./read-document";
import { replacedTexts } from "./scrub-statements";

/** The source's record behind a public dataset. It may go out only once all that it lists here is taken out. */
export interface PublicOriginal {
  text: string;
  /** Fields that a curator replaced, and those that changed with them. */
  overridden: DatasetField[];
  /** What the record said in those. */
  replacedTexts: string[];
  /** Fields for which it has a later value than the locked one. Nobody approved that, so no document holds it. */
  masked: DatasetField[];
}

/**
 * By revision id, the originals of this media type. One is left out if its revision is no longer the public one,
 * or if it may hold something unapproved that cannot be located.
 */
export async function readPublicOriginals(
  datasets: readonly Pick<PublicDataset, "revisionId" | "document">[],
  mediaType: string,
): Promise<Map<number, PublicOriginal>> {
  const originals = new Map<number, PublicOriginal>();
  if (datasets.length === 0) return originals;
  const shown = new Map(datasets.map(({ revisionId, document }) => [revisionId, document]));
  const rows = await query
    .selectFrom("Revision")
    .innerJoin("Dataset", "Dataset.key", "Revision.datasetKey")
    .innerJoin("Repository", "Repository.id", "Dataset.repositoryId")
    .select(["Revision.id", "original", "originalHash", "masked", "overrides", "lockedFields", "review"])
    .where("Revision.id", "in", [...shown.keys()])
    .whereRef("Revision.id", "=", "Dataset.publishedRevisionId")
    .where("originalType", "=", mediaType)
    .where(inSql(IS_PUBLIC))
    .execute();
  const sources = await readDocuments(
    query,
    rows.filter(({ overrides }) => overrides).map(({ id }) => id),
  );
  const siteLocks = rows.some(({ masked }) => masked !== false) ? (await siteSettings()).lockedFields : [];

  for (const { id, original, originalHash, masked, overrides, lockedFields, review } of rows) {
    const text = unpackText(original);
    const locks = (): DatasetField[] => [
      ...new Set([...parseJsonColumn(DatasetField.array(), lockedFields), ...siteLocks]),
    ];
    const masking = masked === false ? [] : maskedFields({ original: text, originalHash, locks: locks() });
    const [source, document] = [sources.get(id), shown.get(id)];
    if (!masking || !document || (overrides && !source)) continue;
    // A change to a locked field goes to no reviewer, and nor does what changes with it outside the document.
    if (masking.length > 0 && review === "all") continue;

    const named = parseOverrides(overrides);
    // A field's translations go with it, so they count only where they were replaced themselves.
    const overridden = (source ? diffDocuments(source, document) : [])
      .map(({ field }) => field)
      .filter((field) => field !== "translations" || field in named);
    originals.set(id, {
      text,
      overridden,
      replacedTexts: source ? replacedTexts(document, source, overridden) : [],
      masked: masking.flatMap(coveredBy),
    });
  }
  return originals;
}
