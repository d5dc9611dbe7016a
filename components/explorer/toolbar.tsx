import { Columns3, ListFilter, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { SearchBox } from "@/components/ui/search-box";
import type { Column } from "@/lib/model/table/table";
import { ColumnChooser } from "./column-chooser";
import { FilterForm } from "./filter-form";
import type { ViewProps } from "./use-view";
import { describeFilter } from "./wording";

const NEW_FILTER = "";

export function Toolbar({
  columns,
  shown,
  view,
  onChange,
}: ViewProps & { columns: Column[]; shown: Column[] }): ReactNode {
  const t = useTranslations();
  const [edited, setEdited] = useState<string>();
  const [isChoosing, setChoosing] = useState(false);

  function save(filter: string): void {
    const isKnown = view.filter.some((one) => one === edited);
    onChange({
      filter: isKnown ? view.filter.map((one) => (one === edited ? filter : one)) : [...view.filter, filter],
    });
  }

  return (
    <div className="space-y-3">
      <div className="flex flex-wrap gap-2">
        <SearchBox
          label={t("explorer.toolbar.searchRows")}
          className="grow basis-56"
          value={view.q}
          onChange={(q) => onChange({ q })}
        />
        <Button onClick={() => setEdited(NEW_FILTER)}>
          <ListFilter /> {t("explorer.toolbar.addFilter")}
        </Button>
        <Button onClick={() => setChoosing(true)}>
          <Columns3 />{" "}
          {shown.length < columns.length
            ? t("explorer.toolbar.someColumns", { shown: shown.length, all: columns.length })
            : t("explorer.toolbar.columns")}
        </Button>
      </div>

      {view.filter.length > 0 && (
        <ul aria-label={t("common.filters")} className="flex flex-wrap gap-1.5">
          {view.filter.map((filter) => {
            const words = describeFilter(t, filter, columns);
            return (
              <li
                key={filter}
                className="bg-accent-soft text-accent flex max-w-full items-center rounded-full text-sm font-medium"
              >
                <button
                  type="button"
                  aria-label={t("explorer.toolbar.editFilter", { filter: words })}
                  className="truncate py-1 pl-3 hover:underline"
                  onClick={() => setEdited(filter)}
                >
                  {words}
                </button>
                <button
                  type="button"
                  aria-label={t("explorer.toolbar.removeFilter", { filter: words })}
                  className="p-2"
                  onClick={() => onChange({ filter: view.filter.filter((one) => one !== filter) })}
                >
                  <X className="size-3.5" />
                </button>
              </li>
            );
          })}
        </ul>
      )}

      {edited !== undefined && (
        <FilterForm
          key={edited}
          columns={columns}
          initial={edited}
          onSave={save}
          onClose={() => setEdited(undefined)}
        />
      )}
      {isChoosing && (
        <ColumnChooser
          columns={columns}
          shown={shown}
          onSave={(columns) => onChange({ columns, offset: view.offset })}
          onClose={() => setChoosing(false)}
        />
      )}
    </div>
  );
}
