import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api, withQuery, type Query } from "@/lib/client/api";

/** Reads one of a table's routes, and keeps the last answer on screen until the next has come. */
export function useTable<Reply>(
  tableId: string,
  part: "rows" | "summary" | "chart",
  query: Query,
): UseQueryResult<Reply> {
  const path = `/tables/${tableId}/${part}`;
  return useQuery({
    queryKey: ["table", withQuery(path, query)],
    queryFn: ({ signal }) => api.get<Reply>(path, query, signal),
    placeholderData: keepPreviousData,
    staleTime: 60_000,
    refetchOnWindowFocus: false,
  });
}
