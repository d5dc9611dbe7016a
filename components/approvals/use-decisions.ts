import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { toastError } from "@/components/ui/toast";
import { api, ApiError, type Seen } from "@/lib/client/api";
import type { Decide, DecisionAction, DecisionView, StaffDatasetList } from "@/lib/model/dataset/review";
import { DATASET_LISTS } from "./queries";

export interface Decisions {
  /** The one that was made or undone last. */
  latest: DecisionView | undefined;
  /** Give `asOf`, or one dataset's etag: a decision must never cover what its maker could not have seen. */
  decide(action: DecisionAction, scope: Decide, shown?: string | Seen): Promise<void>;
  /** A list without the datasets that are being decided, so that the next one can be read meanwhile. */
  remaining(list: StaffDatasetList): StaffDatasetList;
  /** Undoes the last decision that still stands. Undefined when there is none, or one is under way. */
  undo: (() => void) | undefined;
}

/** The decisions made since the page was opened, followed until the worker has carried them out. */
export function useDecisions(): Decisions {
  const client = useQueryClient();
  const [made, setMade] = useState<DecisionView[]>([]);
  // Several may be on their way at once, each with the ids that it names.
  const [underWay, setUnderWay] = useState<string[][]>([]);
  const sending = useRef(0);

  async function send(request: Promise<DecisionView>, ids: string[]): Promise<void> {
    sending.current++;
    setUnderWay((all) => [...all, ids]);
    try {
      const decision = await request;
      await client.cancelQueries({ queryKey: DATASET_LISTS });
      client.setQueriesData<StaffDatasetList>(
        { queryKey: DATASET_LISTS, type: "active" },
        (list) => list && without(list, ids),
      );
      setMade((all) => [...all.filter(({ id }) => id !== decision.id), decision]);
    } finally {
      setUnderWay((all) => all.filter((other) => other !== ids));
      if (--sending.current === 0) void client.invalidateQueries({ queryKey: ["review"] });
    }
  }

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
  const undo = ({ id, etag }: DecisionView): void =>
    void send(api.post(`/decisions/${id}/undo`, {}, etag), []).catch((error: Error) => {
      toastError(error);
      // One that cannot be undone must not stand in the way of those before it.
      if (isRefusal(error)) setMade((all) => all.filter((decision) => decision.id !== id));
    });

  return {
    latest: followed ?? last,
    decide: (action, scope, shown) => send(api.post(`/datasets/${action}`, scope, shown), scope.ids ?? []),
    remaining: (list) => without(list, underWay.flat()),
    undo: standing && underWay.length === 0 ? () => undo(standing) : undefined,
  };
}

const isRefusal = (error: Error): boolean =>
  error instanceof ApiError && error.status >= 400 && error.status < 500;

function without(list: StaffDatasetList, ids: string[]): StaffDatasetList {
  const items = list.items.filter(({ id }) => !ids.includes(id));
  return { ...list, items, total: list.total - (list.items.length - items.length) };
}
