"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Library, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CheckboxField } from "@/components/ui/field";
import { PagedTable } from "@/components/ui/paged-table";
import { EmptyState } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useUrlState } from "@/lib/client/use-url-state";
import type { RepositoryList as Reply } from "@/lib/model/repository";
import { POLL_MS } from "../queries";
import { hasNotice, RepositoryNotice } from "../repository-notices";
import { BulkBar } from "./bulk-bar";
import { repositoryColumns } from "./columns";
import { Filters, NO_FILTERS } from "./filters";

const PAGE_SIZE = 50;

export function RepositoryList({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const [state, setState] = useUrlState(NO_FILTERS);
  const list = useQuery({
    queryKey: ["repositories", state],
    queryFn: ({ signal }) => api.get<Reply>("/repositories", { ...state, limit: PAGE_SIZE }, signal),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state: { data } }) =>
      data?.statuses.running || data?.statuses.queued ? POLL_MS : false,
  });

  // Only rows in view count as selected, so that an action never reaches one that a filter has hidden.
  const [ticked, setTicked] = useState<string[]>([]);
  const selectable = list.data?.items.flatMap(({ id, deletedAt }) => (deletedAt ? [] : id)) ?? [];
  const selected = selectable.filter((id) => ticked.includes(id));

  const columns = repositoryColumns({
    isAdmin,
    selectAll: selectable.length > 0 && (
      <CheckboxField
        label="Select all on this page"
        hideLabel
        checked={selected.length === selectable.length}
        onChange={({ target }) => setTicked(target.checked ? selectable : [])}
      />
    ),
    select: ({ id, name, deletedAt }) =>
      !deletedAt && (
        <CheckboxField
          label={`Select ${name}`}
          hideLabel
          checked={selected.includes(id)}
          onChange={({ target }) =>
            setTicked(target.checked ? [...selected, id] : selected.filter((other) => other !== id))
          }
        />
      ),
  });
  const isFiltered = Boolean(
    state.q || state.status || state.protocol || state.organisationId || state.offset,
  );

  return (
    <div className="space-y-4">
      <Filters state={state} statuses={list.data?.statuses ?? {}} onChange={setState} />
      <Card flush>
        <PagedTable
          label="Repositories"
          query={list}
          columns={columns}
          detail={(row) => hasNotice(row) && <RepositoryNotice repository={row} isAdmin={isAdmin} />}
          empty={<NoRepositories onClear={isFiltered ? () => setState(NO_FILTERS) : undefined} />}
          limit={PAGE_SIZE}
          offset={state.offset}
          onPage={setState}
        />
      </Card>
      {selected.length > 0 && <BulkBar ids={selected} isAdmin={isAdmin} onDone={() => setTicked([])} />}
    </div>
  );
}

function NoRepositories({ onClear }: { onClear?: () => void }): ReactNode {
  if (onClear)
    return (
      <EmptyState
        icon={SearchX}
        title="No repository matches"
        action={<Button onClick={onClear}>Clear the filters</Button>}
      />
    );
  return (
    <EmptyState
      icon={Library}
      title="No repositories yet"
      action={<LinkButton href="/repositories/new">Register the first one</LinkButton>}
    >
      A repository is a catalog elsewhere whose datasets this portal keeps in step with. Its address is all
      you need.
    </EmptyState>
  );
}
