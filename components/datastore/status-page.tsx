"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Plus, Table2 } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/permissions";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { SelectField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { PagedTable } from "@/components/ui/paged-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchBox } from "@/components/ui/search-box";
import { EmptyState } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import type { TableColumn } from "@/components/ui/table";
import { Tabs } from "@/components/ui/tabs";
import { api } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { useUrlState } from "@/lib/client/use-url-state";
import type { List } from "@/lib/model/paging";
import type { TableList } from "@/lib/model/table/admin";
import type { TableState, TableView } from "@/lib/model/table/table";
import { HandMadeDatasets } from "./hand-made-datasets";
import { isBusy, POLL_MS } from "./is-busy";
import { SiteDictionary } from "./site-dictionary";
import { StepStatus } from "./step-status";
import { TableActions } from "./table-actions";
import { hasNotices, TableNotices } from "./table-notices";
import { labelOf } from "./table-status";

const LIMIT = 25;
const NO_FILTERS = { q: "", state: "", repositoryId: "", datasetId: "", offset: 0 };
const STATES: TableState[] = ["ready", "held", "failed", "running", "waiting", "dropped"];

function useColumns(): TableColumn<TableView>[] {
  const t = useTranslations();
  const format = useFormat();
  return [
    {
      header: t("datastore.file"),
      wide: true,
      className: "md:w-2/5",
      cell: ({ id, title, dataset, state }) => (
        <>
          <Link href={`/datastore/status/${id}`} prefetch={false} className="title-link mr-2 wrap-anywhere">
            {title}
          </Link>
          {state === "dropped" && <Status status="dropped" />}
          <p className="text-muted mt-0.5 text-xs wrap-anywhere">
            {dataset ? `${dataset.title} · ${dataset.repositoryName}` : t("datastore.list.standalone")}
          </p>
        </>
      ),
    },
    { header: t("common.download"), cell: (table) => <StepStatus table={table} step="download" /> },
    { header: t("staff.import"), cell: (table) => <StepStatus table={table} step="import" /> },
    { header: t("datastore.dictionary"), cell: (table) => <StepStatus table={table} step="dictionary" /> },
    {
      header: t("common.rows"),
      numeric: true,
      cell: ({ current }) =>
        current && (
          <>
            {format.number(current.rows)}
            <p className="text-muted mt-0.5 text-xs whitespace-nowrap">
              <RelativeTime time={current.importedAt} />
            </p>
          </>
        ),
    },
    {
      header: t("staff.actions"),
      hideHeader: true,
      className: "md:w-0",
      cell: (table) => <TableActions table={table} />,
    },
  ];
}

/** Work on files that are not on this page only moves the counts. */
function pollingPace({ items, counts }: TableList): number | false {
  if (items.some(isBusy)) return POLL_MS;
  return counts.waiting + counts.running > 0 && 4 * POLL_MS;
}

export function StatusPage(): ReactNode {
  const t = useTranslations();
  const columns = useColumns();
  const can = useCan();
  const [filters, setFilters] = useUrlState(NO_FILTERS);
  const tables = useQuery({
    queryKey: ["tables", filters],
    queryFn: ({ signal }) => api.get<TableList>("/tables", { ...filters, limit: LIMIT }, signal),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data !== undefined && pollingPace(state.data),
  });
  const counts = tables.data?.counts;
  const all = counts && Object.values(counts).reduce((sum, count) => sum + count, 0);
  const isFiltered = Boolean(filters.q || filters.state || filters.repositoryId || filters.datasetId);
  const clear = <Button onClick={() => setFilters(NO_FILTERS)}>{t("datastore.list.showAllFiles")}</Button>;

  return (
    <>
      <PageHeader
        title={t("signedIn.datastore")}
        description={t("datastore.list.description")}
        actions={
          <>
            {can("site.configure") && <SiteDictionary />}
            <LinkButton href="/datasets/new" variant="primary">
              <Plus /> {t("staff.addDataset")}
            </LinkButton>
          </>
        }
      />
      <div className="space-y-4">
        <HandMadeDatasets />
        <div className="flex flex-wrap items-center gap-3">
          <Tabs
            label={t("datastore.list.state")}
            variant="pills"
            className="mr-auto"
            value={filters.state}
            onChange={(state) => setFilters({ state })}
            tabs={[
              { value: "", label: t("common.all"), count: all },
              ...STATES.map((value) => ({ value, label: labelOf(t, value), count: counts?.[value] })),
            ]}
          />
          <RepositoryFilter
            value={filters.repositoryId}
            onChange={(repositoryId) => setFilters({ repositoryId })}
          />
          <SearchBox
            label={t("datastore.list.searchFilesAndDatasets")}
            className="w-full sm:w-64"
            value={filters.q}
            onChange={(q) => setFilters({ q })}
          />
        </div>
        {filters.datasetId && <Notice actions={clear}>{t("datastore.list.oneDataset")}</Notice>}
        <Card flush>
          <PagedTable
            label={t("staff.csvFiles")}
            query={tables}
            columns={columns}
            detail={(table) => hasNotices(table) && <TableNotices table={table} />}
            empty={
              <EmptyState
                icon={Table2}
                title={isFiltered ? t("datastore.list.noMatch") : t("datastore.list.emptyTitle")}
                action={isFiltered && clear}
              >
                {!isFiltered && t("datastore.list.emptyText")}
              </EmptyState>
            }
            limit={LIMIT}
            offset={filters.offset}
            onPage={setFilters}
          />
        </Card>
      </div>
    </>
  );
}

function RepositoryFilter({ value, onChange }: { value: string; onChange: (id: string) => void }): ReactNode {
  const t = useTranslations();
  const { data } = useQuery({
    queryKey: ["repositories", "names"],
    queryFn: () => api.get<List<{ id: string; name: string }>>("/repositories", { limit: 1000 }),
  });
  return (
    <SelectField
      label={t("common.repository")}
      hideLabel
      className="w-full sm:w-52"
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      <option value="">{t("staff.allRepositories")}</option>
      {data?.items.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </SelectField>
  );
}
