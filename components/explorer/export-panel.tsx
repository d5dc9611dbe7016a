import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { CopyButton } from "@/components/ui/copy-button";
import { apiUrl, withQuery, type Query } from "@/lib/client/api";
import { plural } from "@/lib/client/format";

const FORMATS = { csv: "CSV", jsonl: "JSON Lines", parquet: "Parquet" };

interface ExportPanelProps {
  tableId: string;
  asked: Query;
  page: Query;
  total: number;
}

export function ExportPanel({ tableId, asked, page, total }: ExportPanelProps): ReactNode {
  const url = window.location.origin + apiUrl(`/tables/${tableId}/rows`, { ...asked, ...page });
  return (
    <div className="space-y-6 text-sm">
      <section className="space-y-2">
        <h4 className="font-semibold">Download {plural(total, "row")}</h4>
        <p className="text-muted">With the search, filters, order and columns that you chose.</p>
        <div className="flex flex-wrap gap-2">
          {Object.entries(FORMATS).map(([format, label]) => (
            <a
              key={format}
              download
              rel="nofollow"
              className={buttonClass()}
              href={apiUrl(`/tables/${tableId}/download`, { ...asked, format })}
            >
              <Download /> {label}
            </a>
          ))}
        </div>
      </section>

      <section className="space-y-2">
        <h4 className="font-semibold">API address of this view</h4>
        <CodeBlock>{url}</CodeBlock>
        <div className="flex flex-wrap gap-2">
          <CopyButton text={url} label="Copy address" />
          <a className={buttonClass({ size: "sm" })} href={url}>
            Open as JSON
          </a>
        </div>
        <p className="text-muted">
          Scripts written for{" "}
          <a className="link" href={`/api/1/datastore/query/${tableId}`}>
            DKAN
          </a>{" "}
          or{" "}
          <a className="link" href={withQuery("/api/3/action/datastore_search", { resource_id: tableId })}>
            CKAN
          </a>{" "}
          can read this table too. Its id is <code className="wrap-anywhere">{tableId}</code>.
        </p>
      </section>
    </div>
  );
}
