"use client";

import Link from "next/link";
import { useTranslations, useMessages } from "next-intl";
import { type ReactNode, useState } from "react";
import { encodingLabels } from "@/components/datastore/encoding-labels";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Options, SelectField, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Status } from "@/components/ui/status";
import { Table, type TableColumn } from "@/components/ui/table";
import { api, fieldError, withQuery } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { explain } from "@/lib/client/problems";
import { useAction } from "@/lib/client/use-action";
import type { ListedRow, ListedRows } from "@/lib/model/repository/files";
import { OrganisationField } from "./form/organisation-field";

function Outcome({ outcome }: Pick<ListedRow, "outcome">): ReactNode {
  const t = useTranslations();
  if (outcome === "failed") return <Status status="failed" />;
  return (
    <Status
      status={outcome === "exists" ? "unchanged" : "added"}
      label={t(`repositories.import.outcomes.${outcome}`)}
    />
  );
}

function useColumns(): TableColumn<ListedRow>[] {
  const t = useTranslations();
  return [
    { header: t("repositories.import.line"), numeric: true, className: "md:w-0", cell: ({ line }) => line },
    { header: t("staff.outcome"), className: "md:w-0", cell: ({ outcome }) => <Outcome outcome={outcome} /> },
    {
      header: t("common.repository"),
      wide: true,
      className: "wrap-anywhere",
      cell: ({ id, name, url, message }) => (
        <>
          {id ? (
            <Link href={`/repositories/${id}`} prefetch={false} className="title-link">
              {name}
            </Link>
          ) : (
            name
          )}
          <p className="text-muted">{url ?? message}</p>
        </>
      ),
    },
  ];
}

function Results({ reply: { items: rows, ignoredColumns } }: { reply: ListedRows }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const columns = useColumns();
  const count = (outcome: ListedRow["outcome"]): number =>
    rows.filter((row) => row.outcome === outcome).length;
  const failedFirst = rows.toSorted(
    (a, b) => Number(b.outcome === "failed") - Number(a.outcome === "failed"),
  );
  return (
    <Card
      flush
      title={t("repositories.import.result")}
      className="lg:col-span-2"
      description={
        <span role="status">
          {t("repositories.import.counts", {
            registered: count("registered"),
            existing: count("exists"),
            failed: count("failed"),
          })}
        </span>
      }
    >
      {ignoredColumns.length > 0 && (
        <Notice tone="warning" className="m-4 sm:mx-5">
          {t("repositories.import.ignoredColumns", {
            count: ignoredColumns.length,
            names: format.allOf(ignoredColumns.map((heading) => `"${heading}"`)),
          })}
        </Notice>
      )}
      <Table
        label={t("repositories.import.rows")}
        columns={columns}
        rows={failedFirst}
        rowKey={({ line }) => line}
      />
    </Card>
  );
}

export function ImportList(): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  const { "utf-8": unicode, ...otherEncodings } = encodingLabels(t, messages.staff.scripts);
  const [organisationId, setOrganisationId] = useState("");
  const upload = useAction((form: FormData) => {
    const path = withQuery("/repositories/import", {
      organisationId,
      encoding: form.get("encoding")?.toString(),
    });
    return api.post<ListedRows>(path, new Blob([form.get("file") ?? ""], { type: "text/csv" }));
  });

  return (
    <div className="grid items-start gap-6 lg:grid-cols-2">
      <Card>
        <form
          className="space-y-4"
          onSubmit={(event) => {
            event.preventDefault();
            upload.mutate(new FormData(event.currentTarget));
          }}
        >
          <TextField
            label={t("staff.csvFile")}
            name="file"
            type="file"
            accept=".csv,.tsv,.txt"
            required
            hint={t("repositories.import.fileHint")}
          />
          <OrganisationField value={organisationId} onChange={setOrganisationId} />
          {upload.error && <Notice tone="danger">{explain(t, upload.error)}</Notice>}
          {fieldError(upload.error, "encoding") && (
            <SelectField label={t("staff.encoding")} name="encoding">
              {/* First, for a file that has been saved again as the refusal advises. */}
              <option value="">{unicode}</option>
              <Options labels={otherEncodings} />
            </SelectField>
          )}
          <Button type="submit" variant="primary" busy={upload.isPending}>
            {t("repositories.import.submit")}
          </Button>
        </form>
      </Card>
      <Card title={t("repositories.import.formatTitle")}>
        <CodeBlock>{t("repositories.import.example")}</CodeBlock>
        <p className="text-muted mt-3 text-sm">{t("repositories.import.formatText")}</p>
      </Card>
      {upload.data && <Results reply={upload.data} />}
    </div>
  );
}
