"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Library, SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useCan } from "@/components/shell/permissions";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CheckboxField } from "@/components/ui/field";
import { PagedTable } from "@/components/ui/paged-table";
import { EmptyState } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useUrlState } from "@/lib/client/use-url-state";
import type { RepositoryList as Reply } from "@/lib/model/repository/repository";
import { POLL_MS } from "../queries";
import { hasNotice, RepositoryNotices } from "../repository-notices";
import { BulkBar, type Tick } from "./bulk-bar";
import { useRepositoryColumns } from "./columns";
import { Filters, NO_FILTERS } from "./filters";

const PAGE_SIZE = 50;

export function RepositoryList(): ReactNode {
  const t = useTranslations();
  const can = useCan();
  const [state, setState] = useUrlState(NO_FILTERS);
  const list = useQuery({
    queryKey: ["repositories", state],
    queryFn: ({ signal }) => api.get<Reply>("/repositories", { ...state, limit: PAGE_SIZE }, signal),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state: { data } }) =>
      data?.statuses.running || data?.statuses.queued ? POLL_MS : false,
  });

  // Only rows in view count as selected, so that an action never reaches one that a filter has hidden.
  const [ticked, setTicked] = useState<Tick[]>([]);
  const selectable = list.data?.items.filter(({ deletedAt }) => !deletedAt) ?? [];
  const tickOf = ({ id }: Tick): Tick | undefined => ticked.find((tick) => tick.id === id);
  const selected = selectable.flatMap((row) => tickOf(row) ?? []);

  const columns = useRepositoryColumns({
    can,
    selectAll: selectable.length > 0 && (
      <CheckboxField
        label={t("repositories.list.selectPage")}
        hideLabel
        checked={selected.length === selectable.length}
        onChange={({ target }) =>
          setTicked(target.checked ? selectable.map((row) => tickOf(row) ?? row) : [])
        }
      />
    ),
    select: (row) =>
      !row.deletedAt && (
        <CheckboxField
          label={t("staff.selectNamed", { name: row.name })}
          hideLabel
          checked={tickOf(row) !== undefined}
          onChange={({ target }) =>
            setTicked(target.checked ? [...selected, row] : selected.filter(({ id }) => id !== row.id))
          }
        />
      ),
  });
  const isFiltered = Boolean(
    state.q || state.status || state.protocol || state.organisationId || state.offset,
  );

  return (
    <div className="space-y-4">
      <Filters state={state} counts={list.data} onChange={setState} />
      <Card flush>
        <PagedTable
          label={t("signedIn.repositories")}
          query={list}
          columns={columns}
          detail={(row) => hasNotice(row) && <RepositoryNotices repository={row} />}
          empty={<NoRepositories onClear={isFiltered ? () => setState(NO_FILTERS) : undefined} />}
          limit={PAGE_SIZE}
          offset={state.offset}
          onPage={setState}
        />
      </Card>
      {selected.length > 0 && <BulkBar ticks={selected} onDone={() => setTicked([])} />}
    </div>
  );
}

function NoRepositories({ onClear }: { onClear?: () => void }): ReactNode {
  const t = useTranslations();
  if (onClear)
    return (
      <EmptyState
        icon={SearchX}
        title={t("repositories.list.noMatch")}
        action={<Button onClick={onClear}>{t("staff.clearFilters")}</Button>}
      />
    );
  return (
    <EmptyState
      icon={Library}
      title={t("repositories.list.emptyTitle")}
      action={<LinkButton href="/repositories/new">{t("repositories.list.registerFirst")}</LinkButton>}
    >
      {t("repositories.list.emptyText")}
    </EmptyState>
  );
}
