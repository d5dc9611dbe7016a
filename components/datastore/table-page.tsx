"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { PageHeader } from "@/components/ui/page-header";
import { RelativeTime } from "@/components/ui/relative-time";
import { Status } from "@/components/ui/status";
import { api } from "@/lib/client/api";
import { formatBytes, plural } from "@/lib/client/format";
import { SEPARATORS } from "@/lib/model/csv-options";
import type { TableVersion, TableView } from "@/lib/model/table";
import { DictionaryEditor } from "./dictionary-editor";
import { isBusy, POLL_MS } from "./is-busy";
import { StepStatus } from "./step-status";
import { TableActions } from "./table-actions";
import { hasNotices, TableNotices } from "./table-notices";

const LIST = "/datastore/status";

export function TablePage({ initial }: { initial: TableView }): ReactNode {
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
        back={{ href: LIST, label: "Datastore" }}
        badge={<Status status={table.state} />}
        description={
          dataset ? (
            <Link href={`/datasets/${dataset.id}`} prefetch={false} className="link">
              {dataset.title}
            </Link>
          ) : (
            "Imported from the command line. It belongs to no dataset and is public."
          )
        }
        actions={<TableActions table={table} onDropped={dataset ? undefined : () => router.replace(LIST)} />}
      />
      <div className="space-y-6">
        {hasNotices(table) && <TableNotices table={table} />}
        <div className="grid gap-6 lg:grid-cols-[3fr_2fr]">
          <Card title="File">
            <DescriptionList
              items={[
                [
                  "Link",
                  <span key="url" className="wrap-anywhere">
                    {table.url}
                  </span>,
                ],
                ["Download", <StepStatus key="download" table={table} step="download" />],
                ["Import", <StepStatus key="import" table={table} step="import" />],
                ["Dictionary", <StepStatus key="dictionary" table={table} step="dictionary" />],
                ["Size", current && `${plural(current.rows, "row")} from ${formatBytes(current.bytes)}`],
                ["Read as", current && readingOf(current)],
                ["Imported", current && <RelativeTime time={current.importedAt} />],
                ["Last checked", checkedAt && <RelativeTime time={checkedAt} />],
                [
                  "Served",
                  current && (table.served ? "To everyone" : "Not while its dataset is unpublished"),
                ],
                [
                  "Table id",
                  <code key="id" className="wrap-anywhere">
                    {id}
                  </code>,
                ],
              ]}
            />
          </Card>
          <Card title="Log">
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
            {table.log.length === 0 && <p className="text-muted text-sm">Nothing has happened yet.</p>}
          </Card>
        </div>
        {current && <DictionaryEditor tableId={id} columns={current.columns} />}
      </div>
    </>
  );
}

function readingOf({ reading: { encoding, separator, headerRow } }: TableVersion): string {
  const name = (SEPARATORS as Record<string, string>)[separator]?.toLowerCase() ?? `“${separator}”`;
  return `${encoding}, separated by ${name}, ${headerRow === 0 ? "no header" : `header in row ${headerRow}`}`;
}
