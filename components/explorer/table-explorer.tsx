"use client";

import { SearchX } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Pagination } from "@/components/ui/pagination";
import { EmptyState, Loaded, LoadingState } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { mayPass } from "@/lib/client/api";
import { explain } from "@/lib/client/problems";
import type { RowList } from "@/lib/model/table/query";
import type { Column } from "@/lib/model/table/table";
import { ColumnSummaries } from "./column-summaries";
import { ExportPanel } from "./export-panel";
import { RowGrid } from "./row-grid";
import { Toolbar } from "./toolbar";
import { useTable } from "./use-table";
import { useView } from "./use-view";
import { describeView } from "./wording";

const QuickChart = dynamic(() => import("./quick-chart").then((module) => module.QuickChart), {
  loading: LoadingChart,
});

function LoadingChart(): ReactNode {
  const t = useTranslations();
  return <LoadingState label={t("explorer.chart.loading")} />;
}

const PAGE_ROWS = 25;
const TABS = ["rows", "summary", "chart", "export"] as const;

export function TableExplorer({ tableId }: { tableId: string }): ReactNode {
  // The plain first page names the columns, even when the view in the URL is refused.
  const plain = useTable<RowList>(tableId, "rows", { limit: PAGE_ROWS });
  return <Loaded query={plain}>{({ columns }) => <Explorer tableId={tableId} columns={columns} />}</Loaded>;
}

function Explorer({ tableId, columns }: { tableId: string; columns: Column[] }): ReactNode {
  const t = useTranslations();
  const state = useView();
  const { view, onChange } = state;
  const { q, filter, sort, offset } = view;
  const asked = { q, filter, sort, columns: view.columns };
  const page = { limit: PAGE_ROWS, offset: offset || undefined };
  const rows = useTable<RowList>(tableId, "rows", { ...asked, ...page });

  const named = view.columns
    .split(",")
    .flatMap((name) => columns.find((column) => column.name === name) ?? []);
  const shown = named.length > 0 ? named : columns;
  const show = TABS.find((value) => value === view.show) ?? "rows";

  const content = ({ items, total, tableRows }: RowList): ReactNode => {
    if (show === "export") return <ExportPanel tableId={tableId} asked={asked} page={page} total={total} />;
    if (tableRows === 0) return <EmptyState title={t("explorer.noRows")} />;
    if (total === 0) {
      const clear = (
        <Button onClick={() => onChange({ q: "", filter: [] })}>{t("explorer.clearFilters")}</Button>
      );
      return <EmptyState icon={SearchX} title={t("explorer.noMatch")} action={clear} />;
    }
    if (show === "summary") return <ColumnSummaries tableId={tableId} columns={shown} {...state} />;
    if (show === "chart") return <QuickChart tableId={tableId} columns={columns} {...state} />;
    return (
      <>
        <RowGrid columns={shown} rows={items} isStale={rows.isPlaceholderData} {...state} />
        <Pagination
          label={t("explorer.pages")}
          className=""
          total={total}
          limit={PAGE_ROWS}
          offset={offset}
          onChange={(offset) => onChange({ offset })}
        />
      </>
    );
  };

  const reset = (
    <Button size="sm" onClick={() => onChange({ q: "", filter: [], sort: "", columns: "" })}>
      {t("explorer.showAllRows")}
    </Button>
  );
  const tryAgain = (
    <Button size="sm" onClick={() => void rows.refetch()}>
      {t("common.tryAgain")}
    </Button>
  );
  return (
    <div className="space-y-4">
      <Toolbar columns={columns} shown={shown} {...state} />
      {rows.error ? (
        <Notice
          tone="danger"
          title={t("explorer.viewFailed")}
          actions={mayPass(rows.error) ? tryAgain : reset}
        >
          {explain(t, rows.error)}
        </Notice>
      ) : (
        <Loaded query={rows}>
          {(list) => (
            <>
              <h3
                aria-live="polite"
                aria-busy={rows.isPlaceholderData}
                className="font-medium wrap-anywhere aria-busy:animate-pulse"
              >
                {rows.isPlaceholderData
                  ? t("explorer.findingRows")
                  : describeView(t, view, columns, list.total, list.tableRows)}
              </h3>
              <Tabs
                label={t("explorer.views")}
                tabs={TABS.map((value) => ({ value, label: t(`explorer.tabs.${value}`) }))}
                value={show}
                onChange={(show) => onChange({ show, offset })}
              />
              {content(list)}
            </>
          )}
        </Loaded>
      )}
    </div>
  );
}
