import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api, type Query } from "@/lib/client/api";

export const PAGE_SIZE = 50;

export function useAdminList<Page>(path: string, filters: Query): UseQueryResult<Page> {
  return useQuery({
    queryKey: ["admin", path, filters],
    queryFn: ({ signal }) => api.get<Page>(path, { limit: PAGE_SIZE, ...filters }, signal),
    placeholderData: keepPreviousData,
  });
}
