"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileDown } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { POLL_MS } from "@/components/repositories/queries";
import { buttonClass } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { api, apiUrl } from "@/lib/client/api";
import { useUrlState } from "@/lib/client/use-url-state";
import type { Dashboard } from "@/lib/model/job/history";
import { Figures } from "./figures";
import { NO_FILTER } from "./filter";
import { FilterBar } from "./filter-bar";
import { RunTable } from "./run-table";

export function HistoryPage(): ReactNode {
  const t = useTranslations();
  const [{ offset, ...filter }, update] = useUrlState({ ...NO_FILTER, offset: 0 });
  const dashboard = useQuery({
    queryKey: ["history", filter],
    queryFn: ({ signal }) => api.get<Dashboard>("/history", filter, signal),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state: { data } }) =>
      data?.queue.running || data?.queue.queued ? 2 * POLL_MS : false,
  });

  return (
    <>
      <PageHeader
        title={t("signedIn.history")}
        description={t("history.description")}
        actions={
          <a href={apiUrl("/history/export", filter)} download className={buttonClass()}>
            <FileDown /> {t("history.exportCsv")}
          </a>
        }
      />
      <div className="space-y-5">
        <FilterBar filter={filter} onChange={update} />
        <Loaded query={dashboard}>{(figures) => <Figures dashboard={figures} filter={filter} />}</Loaded>
        <RunTable filter={filter} offset={offset} onPage={update} />
      </div>
    </>
  );
}
