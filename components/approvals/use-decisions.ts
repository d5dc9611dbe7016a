import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import type { Decide, DecisionAction, DecisionView, StaffDatasetList } from "@/lib/model/review";
import { DATASET_LISTS } from "./queries";

const DECIDING = ["decide"];

export interface Decisions {
  /** The one that was made or undone last. */
  latest: DecisionView | undefined;
  /** `asOf` is required here: a decision must never cover what its maker could not have seen. */
  decide(action: DecisionAction, scope: Decide & { asOf: string }): Promise<unknown>;
  /** Undoes the last decision that still stands. Undefined when there is none, or one is under way. */
  undo: (() => void) | undefined;
}

/** The decisions made since the page was opened, followed until the worker has carried them out. */
export function useDecisions(): Decisions {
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
      await client.cancelQueries({ queryKey: DATASET_LISTS });
      client.setQueriesData<StaffDatasetList>(
        { queryKey: DATASET_LISTS, type: "active" },
        (list) => list && without(list, ids),
      );
    },
  });
  const undoing = useMutation({
    ...shared,
    mutationFn: (id: string) => api.post<DecisionView>(`/decisions/${id}/undo`),
    onError: toastError,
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
