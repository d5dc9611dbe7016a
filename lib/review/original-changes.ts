import { readOriginal } from "@/lib/catalog/original";
import { rulesForOriginals } from "@/lib/catalog/sameness/noise";
import { diffOriginals } from "@/lib/catalog/sameness/originals";
import { findHarvester } from "@/lib/harvesters/registry";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import type { StaffDatasetDetail } from "@/lib/model/dataset/review";
import { DIRECT } from "@/lib/model/dataset/direct";

const MOST_CHANGES = 100;

interface Subject {
  protocol: string;
  publishedRevisionId: number | null;
  latestRevisionId: number;
}

/** What an approval would change in the original that visitors can read. */
export async function originalChanges(
  { protocol, publishedRevisionId, latestRevisionId }: Subject,
  documents: DatasetDocument[],
): Promise<StaffDatasetDetail["originalChanges"]> {
  const none = { items: [], total: 0 };
  if (protocol === DIRECT || !publishedRevisionId || publishedRevisionId === latestRevisionId) return none;
  const [before, after] = await Promise.all([publishedRevisionId, latestRevisionId].map(readOriginal));
  if (!before || !after) return none;

  const harvester = await findHarvester(protocol).catch(() => undefined);
  const changes = await diffOriginals(before, after, rulesForOriginals(harvester?.noise ?? [], documents));
  return { items: changes.slice(0, MOST_CHANGES), total: changes.length };
}
