import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api } from "@/lib/client/api";
import type { OrganisationView } from "@/lib/model/accounts";
import type { ProtocolList, ProtocolView } from "@/lib/model/discovery";
import type { List } from "@/lib/model/paging";
import type { RepositoryView } from "@/lib/model/repository";

/** Pages poll this often, and only while something is queued or running. */
export const POLL_MS = 1500;

export function useRepository(initial: RepositoryView): RepositoryView {
  return useQuery({
    queryKey: ["repositories", initial.id],
    queryFn: () => api.get<RepositoryView>(`/repositories/${initial.id}`),
    initialData: initial,
    refetchInterval: ({ state }) => (state.data?.liveJob ? POLL_MS : false),
  }).data;
}

export function useProtocols(): UseQueryResult<ProtocolView[]> {
  return useQuery({
    queryKey: ["protocols"],
    queryFn: () => api.get<ProtocolList>("/protocols"),
    select: ({ items }) => items,
    staleTime: "static",
  });
}

export function useOrganisations(): UseQueryResult<OrganisationView[]> {
  return useQuery({
    queryKey: ["organisations", "all"],
    queryFn: () => api.get<List<OrganisationView>>("/organisations", { limit: 1000 }),
    select: ({ items }) => items,
  });
}
