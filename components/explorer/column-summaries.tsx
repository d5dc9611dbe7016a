import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Pagination } from "@/components/ui/pagination";
import { Loaded, LoadingState } from "@/components/ui/states";
import { useFormat } from "@/lib/client/format";
import type { List } from "@/lib/model/paging";
import type { ColumnSummary, Group } from "@/lib/model/table/query";
import type { Column } from "@/lib/model/table/table";
import { CommonValues, Histogram } from "./group-bars";
import { useTable } from "./use-table";
import type { ViewProps } from "./use-view";
import { cellText, titleOf } from "./wording";

const PAGE_COLUMNS = 12;

export function ColumnSummaries({
  tableId,
  columns,
  view,
  onChange,
}: ViewProps & { tableId: string; columns: Column[] }): ReactNode {
  const t = useTranslations();
  const [wanted, setOffset] = useState(0);
  const offset = wanted < columns.length ? wanted : 0;
  const page = columns.slice(offset, offset + PAGE_COLUMNS);
  const { q, filter } = view;
  const summaries = useTable<List<ColumnSummary>>(tableId, "summary", {
    q,
    filter,
    columns: page.map(({ name }) => name).join(),
  });
  const narrow = (group: Group): void => onChange({ filter: [...filter, ...group.filters] });

  return (
    <Loaded query={summaries}>
      {({ items }) => (
        <div className="@container space-y-4">
          <p className="text-muted text-sm">{t("explorer.summary.hint")}</p>
          <ul className="grid gap-3 @lg:grid-cols-2 @4xl:grid-cols-3">
            {page.map((column) => {
              const summary = items.find((item) => item.column === column.name);
              return (
                <li key={column.name} className="flex min-w-0 flex-col gap-2 rounded-lg border p-3 text-sm">
                  <div className="flex items-baseline justify-between gap-3">
                    <h4 className="font-semibold wrap-anywhere">{titleOf(column)}</h4>
                    <span className="text-muted shrink-0 text-xs">
                      {t(`terms.columnTypes.${column.type}`)}
                    </span>
                  </div>
                  {column.description && <p className="wrap-anywhere">{column.description}</p>}
                  {summary ? (
                    <Figures column={column} figures={summary.figures} onPick={narrow} />
                  ) : (
                    <LoadingState rows={2} />
                  )}
                  {column.note && <p className="text-muted text-xs wrap-anywhere">{column.note}</p>}
                </li>
              );
            })}
          </ul>
          <Pagination
            label={t("explorer.summary.pages")}
            className=""
            total={columns.length}
            limit={PAGE_COLUMNS}
            offset={offset}
            onChange={setOffset}
          />
        </div>
      )}
    </Loaded>
  );
}

interface FiguresProps extends Pick<ColumnSummary, "figures"> {
  column: Column;
  onPick: (group: Group) => void;
}

function Figures({ column, figures, onPick }: FiguresProps): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  if (!figures) return <p className="text-muted">{t("explorer.summary.timedOut")}</p>;

  const { filled, empty, distinct, min, max, mean, distribution } = figures;
  const { kind, groups, omitted } = distribution;
  const facts = [
    t("explorer.summary.distinct", { count: distinct }),
    empty > 0 && t("explorer.summary.emptyCount", { count: empty }),
    mean !== null && t("explorer.summary.mean", { mean: format.measure(mean) }),
  ];
  const bars = (): ReactNode => {
    if (filled === 0) return <p className="text-muted">{t("explorer.summary.allEmpty")}</p>;
    if (kind === "ranges")
      return (
        <Histogram groups={groups} from={cellText(min, column)} to={cellText(max, column)} onPick={onPick} />
      );
    if (omitted > 0 && distinct === filled)
      return (
        <p className="text-muted line-clamp-4 wrap-anywhere">
          {t("explorer.summary.allDistinct", { example: groups[0]?.label ?? "" })}
        </p>
      );
    return <CommonValues groups={groups} omitted={omitted} onPick={onPick} />;
  };
  return (
    <>
      <p className="text-muted text-xs">{facts.filter(Boolean).join(" · ")}</p>
      {bars()}
    </>
  );
}
