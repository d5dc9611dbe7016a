import type { Transaction } from "@/lib/db";
import { textIndex } from "@/lib/db/text-index";
import type { DatasetDocument } from "@/lib/model/dataset";
import { documentTerms } from "./text/document-terms";

/** Adds datasets that are not in the text index, and touches nothing else. */
export function indexText(
  tx: Transaction,
  datasets: readonly { datasetKey: number; document: DatasetDocument; terms?: string[] }[],
): Promise<void> {
  return textIndex().add(
    tx.sql,
    datasets.map(({ datasetKey, document, terms }) => ({
      datasetKey,
      terms: terms ?? documentTerms(document),
    })),
  );
}
