import { Columns3, ListFilter, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { SearchBox } from "@/components/ui/search-box";
import type { Column } from "@/lib/model/table";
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
          label="Search the rows"
          className="grow basis-56"
          value={view.q}
          onChange={(q) => onChange({ q })}
        />
        <Button onClick={() => setEdited(NEW_FILTER)}>
          <ListFilter /> Add filter
        </Button>
        <Button onClick={() => setChoosing(true)}>
          <Columns3 /> Columns{shown.length < columns.length && ` (${shown.length} of ${columns.length})`}
        </Button>
      </div>

      {view.filter.length > 0 && (
        <ul aria-label="Filters" className="flex flex-wrap gap-1.5">
          {view.filter.map((filter) => {
            const words = describeFilter(filter, columns);
            return (
              <li
                key={filter}
                className="bg-accent-soft text-accent flex max-w-full items-center rounded-full text-sm font-medium"
              >
                <button
                  type="button"
                  aria-label={`Edit filter: ${words}`}
                  className="truncate py-1 pl-3 hover:underline"
                  onClick={() => setEdited(filter)}
                >
                  {words}
                </button>
                <button
                  type="button"
                  aria-label={`Remove filter: ${words}`}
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
