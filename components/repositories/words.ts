import type { RepositoryView, ReviewPolicy } from "@/lib/model/repository";

export const REVIEW_LABELS: Record<ReviewPolicy, string> = {
  all: "New and changed datasets wait for approval",
  new: "Only new datasets wait for approval",
  none: "Datasets are published without approval",
};

export function hostOf({ url }: Pick<RepositoryView, "url">): string {
  return new URL(url).host;
}
