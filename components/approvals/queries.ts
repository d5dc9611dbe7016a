import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api } from "@/lib/client/api";
import type {
  InboxSummary,
  ListStaffDatasets,
  StaffDataset,
  StaffDatasetDetail,
  StaffDatasetList,
} from "@/lib/model/dataset/review";
import { everyItem } from "@/lib/model/every-item";
import type { RepositoryList, RepositoryView } from "@/lib/model/repository/repository";

export const DATASET_LISTS = ["review", "datasets"];

// A list changes only when its reader acts, so that nothing slips in under a key that is about to be pressed.
const STILL = { refetchOnWindowFocus: false, refetchOnReconnect: false };

export function useInboxSummary(refetchInterval?: number): UseQueryResult<InboxSummary> {
  return useQuery({
    queryKey: ["review", "summary"],
    queryFn: () => api.get<InboxSummary>("/review/summary"),
    refetchInterval,
  });
}

export function useWaitingDatasets(query: ListStaffDatasets): UseQueryResult<StaffDatasetList> {
  return useQuery({
    queryKey: [...DATASET_LISTS, query],
    queryFn: ({ signal }) => api.get<StaffDatasetList>("/review/datasets", query, signal),
    ...STILL,
  });
}

export function useDatasetDetail({ id, revisedAt }: StaffDataset): UseQueryResult<StaffDatasetDetail> {
  return useQuery({
    queryKey: ["review", "dataset", id, revisedAt],
    queryFn: ({ signal }) => api.get<StaffDatasetDetail>(`/review/datasets/${id}`, {}, signal),
    ...STILL,
  });
}

async function allRepositories(status: "pending" | "deleted"): Promise<RepositoryView[]> {
  const found: RepositoryView[] = [];
  const all = everyItem((page) => api.get<RepositoryList>("/repositories", { status, ...page }));
  for await (const repository of all) found.push(repository);
  return found;
}

/** Those that await review, then deleted ones whose datasets await a decision. */
export function useWaitingRepositories(): UseQueryResult<RepositoryView[]> {
  return useQuery({
    queryKey: ["review", "repositories"],
    async queryFn() {
      const [pending, deleted] = await Promise.all([allRepositories("pending"), allRepositories("deleted")]);
      return [...pending, ...deleted.filter(({ datasets, datasetsFate }) => datasets > 0 && !datasetsFate)];
    },
    ...STILL,
  });
}
