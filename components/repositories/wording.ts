import { QUALITY_CHECKS } from "@/lib/model/quality";
import type { RepositoryView, ReviewPolicy } from "@/lib/model/repository";
import type { StaffDataset } from "@/lib/model/review";

export const REVIEW_LABELS: Record<ReviewPolicy, string> = {
  all: "New and changed datasets wait for approval",
  new: "Only new datasets wait for approval",
  none: "Datasets are published without approval",
};

export function hostOf({ url }: Pick<RepositoryView, "url">): string {
  return new URL(url).host;
}

export function gapsOf({ gaps }: StaffDataset): string[] {
  return QUALITY_CHECKS.filter(({ id }) => gaps.includes(id)).map(({ gap }) => gap);
}
