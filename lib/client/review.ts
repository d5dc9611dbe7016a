import { useMutation, useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { everyItem } from "@/lib/model/every-item";
import type { RepositoryList, RepositoryView } from "@/lib/model/repository";
import type {
  Decide,
  DecisionAction,
  DecisionView,
  InboxSummary,
  ListStaffDatasets,
  StaffDataset,
  StaffDatasetDetail,
  StaffDatasetList,
} from "@/lib/model/review";
import { api } from "./api";

const LISTS = ["review", "datasets"];
const DECIDING = ["decide"];

// A list changes only when its reader acts, so that nothing slips in under a key that is about to be pressed.
const STILL = { refetchOnWindowFocus: false, refetchOnReconnect: false };

export function useInboxSummary(): UseQueryResult<InboxSummary> {
  return useQuery({
    queryKey: ["review", "summary"],
    queryFn: () => api.get<InboxSummary>("/review/summary"),
  });
}

export function useWaitingDatasets(query: ListStaffDatasets): UseQueryResult<StaffDatasetList> {
  return useQuery({
    queryKey: [...LISTS, query],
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

export interface Decisions {
  /** The one that was made or undone last. */
  latest: DecisionView | undefined;
  /** `asOf` is required here: a decision must never cover what its maker could not have seen. */
  decide(action: DecisionAction, scope: Decide & { asOf: string }): Promise<unknown>;
  /** Undoes the last decision that still stands. Undefined when there is none, or one is under way. */
  undo: (() => void) | undefined;
}

/** The decisions made since the page was opened, followed until the worker has carried them out. */
export function useDecisions(onUndoError: (error: Error) => void): Decisions {
  const client = useQueryClient();
  const [made, setMade] = useState<DecisionView[]>([]);
  const record = (decision: DecisionView): void =>
    setMade((all) => [...all.filter(({ id }) => id !== decision.id), decision]);

  // While further decisions are on their way, a fresh list would bring their rows back for a moment.
  const refresh = (): void => {
    if (client.isMutating({ mutationKey: DECIDING }) <= 1)
      void client.invalidateQueries({ queryKey: ["review"] });
  };
  const shared = { mutationKey: DECIDING, onSuccess: record, onSettled: refresh };

  const deciding = useMutation({
    ...shared,
    mutationFn: ({ action, scope }: { action: DecisionAction; scope: Decide }) =>
      api.post<DecisionView>(`/datasets/${action}`, scope),
    async onMutate({ scope: { ids = [] } }) {
      await client.cancelQueries({ queryKey: LISTS });
      client.setQueriesData<StaffDatasetList>(
        { queryKey: LISTS, type: "active" },
        (list) => list && without(list, ids),
      );
    },
  });
  const undoing = useMutation({
    ...shared,
    mutationFn: (id: string) => api.post<DecisionView>(`/decisions/${id}/undo`),
    onError: onUndoError,
  });

  const last = made.at(-1);
  const { data: followed } = useQuery({
    queryKey: ["decision", last?.id, last?.undone],
    queryFn: () => api.get<DecisionView>(`/decisions/${last?.id}`),
    enabled: last?.finished === false,
    refetchInterval: ({ state }) => (state.data?.finished ? false : 700),
  });
  const hasJustFinished = followed?.finished;
  useEffect(() => {
    if (hasJustFinished) void client.invalidateQueries({ queryKey: ["review"] });
  }, [client, hasJustFinished]);

  const standing = made.findLast(({ undone, changed, finished }) => !undone && (changed > 0 || !finished));
  const isBusy = deciding.isPending || undoing.isPending;
  return {
    latest: followed ?? last,
    decide: (action, scope) => deciding.mutateAsync({ action, scope }),
    undo: standing && !isBusy ? () => undoing.mutate(standing.id) : undefined,
  };
}

function without(list: StaffDatasetList, ids: string[]): StaffDatasetList {
  const items = list.items.filter(({ id }) => !ids.includes(id));
  return { ...list, items, total: list.total - (list.items.length - items.length) };
}
