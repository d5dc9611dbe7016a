import type { Translate } from "@/lib/client/translate";
import { QUALITY_CHECKS } from "@/lib/model/dataset/quality";
import type { StaffDataset } from "@/lib/model/dataset/review";
import type { RepositoryView } from "@/lib/model/repository/repository";

export function hostOf({ url }: Pick<RepositoryView, "url">): string {
  return new URL(url).host;
}

export function gapsOf(t: Translate, { gaps }: StaffDataset): string[] {
  return QUALITY_CHECKS.filter(({ id }) => gaps.includes(id)).map(({ id }) => t(`staff.qualityGaps.${id}`));
}
