"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { PageHeader } from "@/components/ui/page-header";
import { RelativeTime } from "@/components/ui/relative-time";
import { api } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import type { Translate } from "@/lib/client/translate";
import type { TableVersion, TableView } from "@/lib/model/table/table";
import { DictionaryEditor } from "./dictionary-editor";
import { isBusy, POLL_MS } from "./is-busy";
import { StepStatus } from "./step-status";
import { TableActions } from "./table-actions";
import { hasNotices, TableNotices } from "./table-notices";
import { TableStatus } from "./table-status";

const LIST = "/datastore/status";
const SEPARATOR_NAMES: Record<string, string> = { ",": "comma", ";": "semicolon", "\t": "tab", "|": "bar" };

export function TablePage({ initial }: { initial: TableView }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const router = useRouter();
  const { data: table } = useQuery({
    queryKey: ["table", initial.id],
    queryFn: () => api.get<TableView>(`/tables/${initial.id}`),
    initialData: initial,
    refetchInterval: ({ state }) => (state.data && isBusy(state.data) ? POLL_MS : false),
  });
  const { id, dataset, current, checkedAt } = table;

  return (
    <>
      <PageHeader
        title={table.title}
        back={{ href: LIST, label: t("signedIn.datastore") }}
        badge={<TableStatus state={table.state} />}
        description={
          dataset ? (
            <Link href={`/datasets/${dataset.id}`} prefetch={false} className="link">
              {dataset.title}
            </Link>
          ) : (
            t("datastore.table.standalone")
          )
        }
        actions={<TableActions table={table} onDropped={dataset ? undefined : () => router.replace(LIST)} />}
      />
      <div className="space-y-6">
        {hasNotices(table) && <TableNotices table={table} />}
        <div className="grid gap-6 lg:grid-cols-[3fr_2fr]">
          <Card title={t("datastore.file")}>
            <DescriptionList
              items={[
                [
                  t("datastore.link"),
                  <span key="url" className="wrap-anywhere">
                    {table.url}
                  </span>,
                ],
                [t("common.download"), <StepStatus key="download" table={table} step="download" />],
                [t("staff.import"), <StepStatus key="import" table={table} step="import" />],
                [t("datastore.dictionary"), <StepStatus key="dictionary" table={table} step="dictionary" />],
                [
                  t("datastore.table.size"),
                  current &&
                    t("datastore.table.rowsAndBytes", {
                      count: current.rows,
                      bytes: format.bytes(current.bytes),
                    }),
                ],
                [t("datastore.table.readAs"), current && readingOf(t, current)],
                [t("datastore.table.imported"), current && <RelativeTime time={current.importedAt} />],
                [t("datastore.table.lastChecked"), checkedAt && <RelativeTime time={checkedAt} />],
                [t("datastore.table.served"), current && audienceOf(t, table)],
                [
                  t("datastore.table.tableId"),
                  <code key="id" className="wrap-anywhere">
                    {id}
                  </code>,
                ],
              ]}
            />
          </Card>
          <Card title={t("staff.log")}>
            <ol className="space-y-2 text-sm">
              {table.log.toReversed().map(({ at, message }, index) => (
                <li key={index} className="flex gap-3">
                  <span className="text-muted w-24 shrink-0">
                    <RelativeTime time={at} />
                  </span>
                  <span className="min-w-0 wrap-anywhere">{message}</span>
                </li>
              ))}
            </ol>
            {table.log.length === 0 && <p className="text-muted text-sm">{t("datastore.table.emptyLog")}</p>}
          </Card>
        </div>
        {current && <DictionaryEditor tableId={id} columns={current.columns} />}
      </div>
    </>
  );
}

function audienceOf(t: Translate, { served, dataset }: TableView): string {
  if (!served) return t("datastore.table.notServed");
  return dataset ? t("datastore.table.servedToAll") : t("datastore.table.servedById");
}

function readingOf(t: Translate, { reading: { encoding, separator, headerRow } }: TableVersion): string {
  return t("datastore.table.reading", {
    encoding,
    name: SEPARATOR_NAMES[separator] ?? "other",
    separator,
    headerRow,
  });
}
