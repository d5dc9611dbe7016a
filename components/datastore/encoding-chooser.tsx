import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/field";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { plural } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { LIKELY_ENCODINGS } from "@/lib/model/csv-options";
import type { TableProblem, TableView } from "@/lib/model/table";
import type { TableList, TablesChanged } from "@/lib/model/table-admin";

const SHOWN_AT_FIRST = 3;

interface Props {
  table: TableView;
  readings: NonNullable<TableProblem["readings"]>;
}

/** The offending line in each likely encoding. A person sees at once which is right, and a program cannot. */
export function EncodingChooser({ table, readings }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const [isForAll, setForAll] = useState(false);
  const alike = { repositoryId: table.dataset?.repositoryId, problem: "encoding" };
  const { data } = useQuery({
    queryKey: ["tables", alike],
    queryFn: () => api.get<TableList>("/tables", { ...alike, limit: 1 }),
    enabled: table.dataset !== null,
  });
  const choose = useAction(
    (encoding: string) =>
      api.post<TablesChanged>("/tables/reading", {
        ...(isForAll ? alike : { ids: [table.id] }),
        choices: { encoding },
      }),
    {
      onSuccess: ({ changed }, encoding) => toast(`Reading ${plural(changed, "file")} as ${encoding}.`),
      onError: toastError,
    },
  );

  return (
    <div className="bg-surface rounded-lg border text-sm">
      <ul className="divide-y">
        {readings.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map(({ encoding, text }) => (
          <li key={encoding} className="flex flex-wrap items-center gap-x-4 gap-y-1.5 px-4 py-2">
            <span className="text-muted w-40 shrink-0">
              {LIKELY_ENCODINGS.find((likely) => likely.encoding === encoding)?.script}
            </span>
            <samp className="min-w-0 grow basis-56 text-[0.8125rem] wrap-anywhere">
              {withDifferencesMarked(text)}
            </samp>
            <Button
              size="sm"
              className="sm:w-40"
              disabled={choose.isPending}
              onClick={() => choose.mutate(encoding)}
            >
              Use {encoding}
            </Button>
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap items-center justify-between gap-3 border-t px-4 py-2 empty:hidden">
        {!showsAll && readings.length > SHOWN_AT_FIRST && (
          <button type="button" className="link" onClick={() => setShowsAll(true)}>
            Show {plural(readings.length - SHOWN_AT_FIRST, "more encoding")}
          </button>
        )}
        {data && data.total > 1 && (
          <CheckboxField
            label={`Use my choice for all ${data.total} such files from ${table.dataset?.repositoryName}`}
            checked={isForAll}
            onChange={({ target }) => setForAll(target.checked)}
          />
        )}
      </div>
    </div>
  );
}

function withDifferencesMarked(text: string): ReactNode {
  return text.split(/(\P{ASCII}+)/u).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <mark key={index} className="bg-warning-soft text-ink rounded-sm px-px font-bold">
        {part}
      </mark>
    ),
  );
}
