import { keepPreviousData, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { SelectField } from "@/components/ui/field";
import { PagedTable } from "@/components/ui/paged-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchBox } from "@/components/ui/search-box";
import { EmptyState } from "@/components/ui/states";
import { Status, STATUSES } from "@/components/ui/status";
import type { TableColumn } from "@/components/ui/table";
import { api } from "@/lib/client/api";
import { useUrlState } from "@/lib/client/use-url-state";
import type { DatasetStatus } from "@/lib/model/dataset";
import { QUALITY_CHECKS } from "@/lib/model/quality";
import type { StaffDataset, StaffDatasetList } from "@/lib/model/review";
import { gapsOf } from "../wording";

const PAGE_SIZE = 50;
const NO_FILTERS = { q: "", status: "", gap: "", offset: 0 };
const DATASET_STATUSES: DatasetStatus[] = ["published", "pending", "rejected", "withdrawn"];

const COLUMNS: TableColumn<StaffDataset>[] = [
  {
    header: "Dataset",
    wide: true,
    className: "wrap-anywhere md:w-1/2",
    cell: ({ id, title, remoteId, rejection, status }) => (
      <>
        <Link href={`/datasets/${id}`} prefetch={false} className="title-link">
          {title}
        </Link>
        <p className="text-muted mt-0.5 font-mono text-xs">{remoteId}</p>
        {rejection && (
          <p className="text-danger mt-1">
            {status === "published" ? "Its latest change was rejected" : "Rejected"}:{" "}
            {rejection.reason || "no reason was given."}
          </p>
        )}
      </>
    ),
  },
  {
    header: "Status",
    cell: ({ status, takenDown, pending, held }) => (
      <div className="flex flex-wrap gap-1">
        <Status status={takenDown ? "taken-down" : status} />
        {pending === "changed" && <Status status="pending" label="Change awaits review" />}
        {held && <Status status="held" />}
      </div>
    ),
  },
  { header: "Last changed", cell: ({ revisedAt }) => <RelativeTime time={revisedAt} /> },
  {
    header: "Gaps",
    wide: true,
    className: "text-muted",
    cell: (dataset) => gapsOf(dataset).join(" · "),
  },
];

export function DatasetsTab({ repositoryId }: { repositoryId: string }): ReactNode {
  const [state, setState] = useUrlState(NO_FILTERS);
  const datasets = useQuery({
    queryKey: ["review", "datasets", { repositoryId, ...state }],
    queryFn: ({ signal }) =>
      api.get<StaffDatasetList>("/review/datasets", { repositoryId, ...state, limit: PAGE_SIZE }, signal),
    placeholderData: keepPreviousData,
  });
  const empty = Object.values(state).some(Boolean) ? (
    <EmptyState
      title="No dataset matches"
      action={<Button onClick={() => setState(NO_FILTERS)}>Clear the filters</Button>}
    />
  ) : (
    <EmptyState title="No datasets yet">
      They appear here as a harvest finds them, before anyone has approved them.
    </EmptyState>
  );

  return (
    <div className="space-y-4">
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-[1fr_12rem_14rem]">
        <SearchBox
          label="Find by title"
          className="max-sm:col-span-2"
          value={state.q}
          onChange={(q) => setState({ q })}
        />
        <SelectField
          label="Status"
          hideLabel
          value={state.status}
          onChange={({ target }) => setState({ status: target.value })}
        >
          <option value="">Any status</option>
          {DATASET_STATUSES.map((status) => (
            <option key={status} value={status}>
              {STATUSES[status].label}
            </option>
          ))}
        </SelectField>
        <SelectField
          label="Gap"
          hideLabel
          value={state.gap}
          onChange={({ target }) => setState({ gap: target.value })}
        >
          <option value="">Any quality</option>
          {QUALITY_CHECKS.map(({ id, gap }) => (
            <option key={id} value={id}>
              {gap}
            </option>
          ))}
        </SelectField>
      </div>
      <Card flush>
        <PagedTable
          label="Datasets"
          query={datasets}
          columns={COLUMNS}
          empty={empty}
          limit={PAGE_SIZE}
          offset={state.offset}
          onPage={setState}
        />
      </Card>
    </div>
  );
}
