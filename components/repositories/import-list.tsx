"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Options, SelectField, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Status } from "@/components/ui/status";
import { Table, type TableColumn } from "@/components/ui/table";
import { api, fieldError, withQuery } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { ENCODING_LABELS } from "@/lib/model/csv-options";
import type { List } from "@/lib/model/paging";
import type { ListedRow } from "@/lib/model/repository-files";
import { OrganisationField } from "./form/organisation-field";

const EXAMPLE = `url,name,protocol,frequency
https://data.example.org,City open data,ckan,daily
https://geo.example.org/csw,Regional maps,csw,weekly
https://archive.example.org`;

const OUTCOMES: Record<ListedRow["outcome"], ReactNode> = {
  registered: <Status status="added" label="Registered" />,
  exists: <Status status="unchanged" label="Already registered" />,
  failed: <Status status="failed" />,
};

const COLUMNS: TableColumn<ListedRow>[] = [
  { header: "Line", numeric: true, className: "md:w-0", cell: ({ line }) => line },
  { header: "Outcome", className: "md:w-0", cell: ({ outcome }) => OUTCOMES[outcome] },
  {
    header: "Repository",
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

function Results({ rows }: { rows: ListedRow[] }): ReactNode {
  const count = (outcome: ListedRow["outcome"]): number =>
    rows.filter((row) => row.outcome === outcome).length;
  const failedFirst = rows.toSorted(
    (a, b) => Number(b.outcome === "failed") - Number(a.outcome === "failed"),
  );
  return (
    <Card
      flush
      title="Result"
      className="lg:col-span-2"
      description={
        <span role="status">
          {count("registered")} registered, {count("exists")} already there, {count("failed")} failed. New
          repositories wait for an administrator’s review.
        </span>
      }
    >
      <Table label="Rows of the list" columns={COLUMNS} rows={failedFirst} rowKey={({ line }) => line} />
    </Card>
  );
}

export function ImportList({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const [organisationId, setOrganisationId] = useState("");
  const upload = useAction((form: FormData) => {
    const path = withQuery("/repositories/import", {
      organisationId,
      encoding: form.get("encoding")?.toString(),
    });
    return api.post<List<ListedRow>>(path, new Blob([form.get("file") ?? ""], { type: "text/csv" }));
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
            label="CSV file"
            name="file"
            type="file"
            accept=".csv,.tsv,.txt"
            required
            hint="Up to 1,000 rows. Sending it again registers only what is missing."
          />
          <OrganisationField isAdmin={isAdmin} value={organisationId} onChange={setOrganisationId} />
          {upload.error && <Notice tone="danger">{upload.error.message}</Notice>}
          {fieldError(upload.error, "encoding") && (
            <SelectField label="Encoding" name="encoding">
              {/* First, for a file that has been saved again as the refusal advises. */}
              <option value="">Unicode (utf-8)</option>
              <Options labels={ENCODING_LABELS} />
            </SelectField>
          )}
          <Button type="submit" variant="primary" busy={upload.isPending}>
            Register them
          </Button>
        </form>
      </Card>
      <Card title="What the file holds">
        <CodeBlock>{EXAMPLE}</CodeBlock>
        <p className="text-muted mt-3 text-sm">
          Only the url column is needed. A missing protocol is detected, for up to 30 rows a minute. You can
          add columns for the organisation and for the protocol’s options as JSON.
        </p>
      </Card>
      {upload.data && <Results rows={upload.data.items} />}
    </div>
  );
}
