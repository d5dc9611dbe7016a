import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api } from "@/lib/client/api";
import type { OrganisationView } from "@/lib/model/account/account";
import type { List } from "@/lib/model/paging";
import type { ProtocolList, ProtocolView } from "@/lib/model/repository/discovery";
import type { RepositoryView } from "@/lib/model/repository/repository";

/** Pages poll this often, and only while something is queued or running. */
export const POLL_MS = 1500;

export function repositoryQuery(id: string): { queryKey: string[]; queryFn: () => Promise<RepositoryView> } {
  return { queryKey: ["repositories", id], queryFn: () => api.get(`/repositories/${id}`) };
}

export function useRepository(initial: RepositoryView): RepositoryView {
  return useQuery({
    ...repositoryQuery(initial.id),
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
