import { keepPreviousData, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { SelectField } from "@/components/ui/field";
import { PagedTable } from "@/components/ui/paged-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchBox } from "@/components/ui/search-box";
import { EmptyState } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import type { TableColumn } from "@/components/ui/table";
import { api } from "@/lib/client/api";
import { useUrlState } from "@/lib/client/use-url-state";
import type { DatasetStatus } from "@/lib/model/dataset/dataset";
import { QUALITY_CHECKS } from "@/lib/model/dataset/quality";
import type { StaffDataset, StaffDatasetList } from "@/lib/model/dataset/review";
import { gapsOf } from "../wording";

const PAGE_SIZE = 50;
const NO_FILTERS = { q: "", status: "", gap: "", offset: 0 };
const DATASET_STATUSES: (DatasetStatus | "held")[] = [
  "published",
  "pending",
  "held",
  "rejected",
  "withdrawn",
];

function useColumns(): TableColumn<StaffDataset>[] {
  const t = useTranslations();
  return [
    {
      header: t("repositories.datasets.dataset"),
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
              {t("repositories.datasets.rejection", {
                isPublished: String(status === "published"),
                hasReason: String(Boolean(rejection.reason)),
                reason: rejection.reason ?? "",
              })}
            </p>
          )}
        </>
      ),
    },
    {
      header: t("staff.status"),
      cell: ({ status, takenDown, pending, held }) => (
        <div className="flex flex-wrap gap-1">
          <Status status={takenDown ? "taken-down" : status} />
          {pending === "changed" && (
            <Status status="pending" label={t("repositories.datasets.changeAwaitsReview")} />
          )}
          {held && <Status status="held" />}
        </div>
      ),
    },
    { header: t("common.lastChanged"), cell: ({ revisedAt }) => <RelativeTime time={revisedAt} /> },
    {
      header: t("staff.gaps"),
      wide: true,
      className: "text-muted",
      cell: (dataset) => gapsOf(t, dataset).join(" · "),
    },
  ];
}

export function DatasetsTab({ repositoryId }: { repositoryId: string }): ReactNode {
  const t = useTranslations();
  const columns = useColumns();
  const [state, setState] = useUrlState(NO_FILTERS);
  const filter = { repositoryId, ...state, ...(state.status === "held" && { status: "", waiting: "held" }) };
  const datasets = useQuery({
    queryKey: ["review", "datasets", filter],
    queryFn: ({ signal }) =>
      api.get<StaffDatasetList>("/review/datasets", { ...filter, limit: PAGE_SIZE }, signal),
    placeholderData: keepPreviousData,
  });
  const empty = Object.values(state).some(Boolean) ? (
    <EmptyState
      title={t("repositories.datasets.noMatch")}
      action={<Button onClick={() => setState(NO_FILTERS)}>{t("staff.clearFilters")}</Button>}
    />
  ) : (
    <EmptyState title={t("repositories.datasets.emptyTitle")}>
      {t("repositories.datasets.emptyText")}
    </EmptyState>
  );

  return (
    <div className="space-y-4">
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-[1fr_12rem_14rem]">
        <SearchBox
          label={t("repositories.datasets.findByTitle")}
          className="max-sm:col-span-2"
          value={state.q}
          onChange={(q) => setState({ q })}
        />
        <SelectField
          label={t("staff.status")}
          hideLabel
          value={state.status}
          onChange={({ target }) => setState({ status: target.value })}
        >
          <option value="">{t("staff.anyStatus")}</option>
          {DATASET_STATUSES.map((status) => (
            <option key={status} value={status}>
              {t(`terms.statuses.${status}`)}
            </option>
          ))}
        </SelectField>
        <SelectField
          label={t("repositories.datasets.gap")}
          hideLabel
          value={state.gap}
          onChange={({ target }) => setState({ gap: target.value })}
        >
          <option value="">{t("repositories.datasets.anyQuality")}</option>
          {QUALITY_CHECKS.map(({ id }) => (
            <option key={id} value={id}>
              {t(`staff.qualityGaps.${id}`)}
            </option>
          ))}
        </SelectField>
      </div>
      <Card flush>
        <PagedTable
          label={t("common.datasets")}
          query={datasets}
          columns={columns}
          empty={empty}
          limit={PAGE_SIZE}
          offset={state.offset}
          onPage={setState}
        />
      </Card>
    </div>
  );
}
