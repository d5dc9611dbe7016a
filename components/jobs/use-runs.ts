import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { POLL_MS } from "@/components/repositories/queries";
import { api, type Query } from "@/lib/client/api";
import type { JobView } from "@/lib/model/job/job";
import type { List } from "@/lib/model/paging";
import { isLive } from "./wording";

/** One page of runs, read again for as long as any of them is queued or running. */
export function useRuns(query: Query): UseQueryResult<List<JobView>> {
  return useQuery({
    queryKey: ["jobs", query],
    queryFn: ({ signal }) => api.get<List<JobView>>("/jobs", query, signal),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.items.some(isLive) ? POLL_MS : false),
  });
}
