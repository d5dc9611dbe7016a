"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import type { TokenView } from "@/lib/model/accounts";
import type { List } from "@/lib/model/paging";

export function TokenTable({ path, whenEmpty }: { path: string; whenEmpty: string }): ReactNode {
  const client = useQueryClient();
  const tokens = useQuery({ queryKey: ["tokens", path], queryFn: () => api.get<List<TokenView>>(path) });
  const revoke = useMutation({
    mutationFn: ({ id }: TokenView) => api.delete(`/tokens/${id}`),
    onSuccess: (_, { name }) => toast(`Revoked “${name}”.`),
    onError: toastError,
    onSettled: () => client.invalidateQueries({ queryKey: ["tokens"] }),
  });

  return (
    <Loaded query={tokens}>
      {({ items }) =>
        items.length === 0 ? (
          <EmptyState icon={KeyRound} title="No tokens">
            {whenEmpty}
          </EmptyState>
        ) : (
          <Table
            label="API tokens"
            rows={items}
            rowKey={({ id }) => id}
            columns={[
              {
                header: "Name",
                wide: true,
                cell: ({ name }) => <span className="font-medium wrap-anywhere">{name}</span>,
              },
              { header: "Created", cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
              { header: "Last used", cell: ({ lastUsedAt }) => <RelativeTime time={lastUsedAt} /> },
              {
                header: "Actions",
                hideHeader: true,
                numeric: true,
                cell: (token) => (
                  <Button
                    size="sm"
                    className="md:-my-1.5"
                    aria-label={`Revoke ${token.name}`}
                    disabled={revoke.isPending}
                    onClick={() => revoke.mutate(token)}
                  >
                    Revoke
                  </Button>
                ),
              },
            ]}
          />
        )
      }
    </Loaded>
  );
}
