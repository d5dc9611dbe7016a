"use client";

import { useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Refusal } from "@/components/ui/refusal";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { TokenView } from "@/lib/model/account/account";
import type { List } from "@/lib/model/paging";

export function tokensQuery(path: string): { queryKey: string[]; queryFn: () => Promise<List<TokenView>> } {
  return { queryKey: ["tokens", path], queryFn: () => api.get(path) };
}

export function TokenTable({ path, whenEmpty }: { path: string; whenEmpty: string }): ReactNode {
  const t = useTranslations();
  const tokens = useQuery(tokensQuery(path));
  const revoke = useAction(({ id, etag }: TokenView) => api.delete(`/tokens/${id}`, {}, etag), {
    onSuccess: (_, { name }) => toast(t("account.tokens.revoked", { name })),
  });

  return (
    <>
      {/* A toast would be hidden behind the dialog that this may be in. */}
      {revoke.error && (
        <div className="p-4">
          <Refusal error={revoke.error} />
        </div>
      )}
      <Loaded query={tokens}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={KeyRound} title={t("account.tokens.emptyTitle")}>
              {whenEmpty}
            </EmptyState>
          ) : (
            <Table
              label={t("staff.apiTokens")}
              rows={items}
              rowKey={({ id }) => id}
              columns={[
                {
                  header: t("common.name"),
                  wide: true,
                  cell: ({ name }) => <span className="font-medium wrap-anywhere">{name}</span>,
                },
                {
                  header: t("account.tokens.created"),
                  cell: ({ createdAt }) => <RelativeTime time={createdAt} />,
                },
                {
                  header: t("account.tokens.lastUsed"),
                  cell: ({ lastUsedAt }) => <RelativeTime time={lastUsedAt} />,
                },
                {
                  header: t("staff.actions"),
                  hideHeader: true,
                  numeric: true,
                  cell: (token) => (
                    <Button
                      size="sm"
                      className="md:-my-1.5"
                      aria-label={t("account.tokens.revokeNamed", { name: token.name })}
                      disabled={revoke.isPending}
                      onClick={() => revoke.mutate(token)}
                    >
                      {t("account.tokens.revoke")}
                    </Button>
                  ),
                },
              ]}
            />
          )
        }
      </Loaded>
    </>
  );
}
