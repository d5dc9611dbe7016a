import { useQuery } from "@tanstack/react-query";
import { useTranslations, useMessages } from "next-intl";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/field";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { TableList, TablesChanged } from "@/lib/model/table/admin";
import type { TableProblem, TableView } from "@/lib/model/table/table";

const SHOWN_AT_FIRST = 3;
const MOST_AT_ONCE = 1000;

interface Props {
  table: TableView;
  readings: NonNullable<TableProblem["readings"]>;
}

/** The offending line in each likely encoding. A person sees at once which is right, and a program cannot. */
export function EncodingChooser({ table, readings }: Props): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  const scripts: Record<string, string> = messages.staff.scripts;
  const [showsAll, setShowsAll] = useState(false);
  const [isForAll, setForAll] = useState(false);
  const alike = { repositoryId: table.dataset?.repositoryId, problem: "encoding" };
  const { data } = useQuery({
    queryKey: ["tables", alike],
    queryFn: () => api.get<TableList>("/tables", { ...alike, limit: MOST_AT_ONCE }),
    enabled: table.dataset !== null,
  });
  const choose = useAction(
    (encoding: string) => {
      const tables = isForAll && data && data.total > 1 ? data.items : [table];
      return api.post<TablesChanged>("/tables/reading", {
        ids: tables.map(({ id }) => id),
        etags: tables.map(({ etag }) => etag),
        choices: { encoding },
      });
    },
    {
      onSuccess: ({ changed }, encoding) =>
        toast(t("datastore.encodings.reading", { count: changed, encoding })),
      onError: toastError,
    },
  );

  return (
    <div className="bg-surface rounded-lg border text-sm">
      <ul className="divide-y">
        {readings.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map(({ encoding, text }) => (
          <li key={encoding} className="flex flex-wrap items-center gap-x-4 gap-y-1.5 px-4 py-2">
            <span className="text-muted w-40 shrink-0">{scripts[encoding]}</span>
            <samp className="min-w-0 grow basis-56 text-[0.8125rem] wrap-anywhere">
              {withDifferencesMarked(text)}
            </samp>
            <Button
              size="sm"
              className="sm:w-40"
              disabled={choose.isPending}
              onClick={() => choose.mutate(encoding)}
            >
              {t("datastore.encodings.use", { encoding })}
            </Button>
          </li>
        ))}
      </ul>
      <div className="flex flex-wrap items-center justify-between gap-3 border-t px-4 py-2 empty:hidden">
        {!showsAll && readings.length > SHOWN_AT_FIRST && (
          <button type="button" className="link" onClick={() => setShowsAll(true)}>
            {t("datastore.encodings.showMore", { count: readings.length - SHOWN_AT_FIRST })}
          </button>
        )}
        {data && data.total > 1 && (
          <CheckboxField
            label={t("datastore.encodings.useForAll", {
              isCapped: String(data.total > MOST_AT_ONCE),
              count: data.items.length,
              repository: table.dataset?.repositoryName ?? "",
            })}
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
