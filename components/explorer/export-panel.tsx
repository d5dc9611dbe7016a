import { Download } from "lucide-react";
import { useMessages, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { CopyButton } from "@/components/ui/copy-button";
import { apiUrl, withQuery, type Query } from "@/lib/client/api";

interface ExportPanelProps {
  tableId: string;
  asked: Query;
  page: Query;
  total: number;
}

export function ExportPanel({ tableId, asked, page, total }: ExportPanelProps): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  const url = window.location.origin + apiUrl(`/tables/${tableId}/rows`, { ...asked, ...page });
  return (
    <div className="space-y-6 text-sm">
      <section className="space-y-2">
        <h4 className="font-semibold">{t("explorer.export.download", { count: total })}</h4>
        <p className="text-muted">{t("explorer.export.downloadHint")}</p>
        <div className="flex flex-wrap gap-2">
          {Object.entries(messages.explorer.export.formats).map(([format, label]) => (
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
        <h4 className="font-semibold">{t("explorer.export.apiAddress")}</h4>
        <CodeBlock>{url}</CodeBlock>
        <div className="flex flex-wrap gap-2">
          <CopyButton text={url} label={t("explorer.export.copyAddress")} />
          <a className={buttonClass({ size: "sm" })} href={url}>
            {t("explorer.export.openAsJson")}
          </a>
        </div>
        <p className="text-muted">
          {t.rich("explorer.export.otherApis", {
            dkan: (words) => (
              <a className="link" href={`/api/1/datastore/query/${tableId}`}>
                {words}
              </a>
            ),
            ckan: (words) => (
              <a
                className="link"
                href={withQuery("/api/3/action/datastore_search", { resource_id: tableId })}
              >
                {words}
              </a>
            ),
            code: (words) => <code className="wrap-anywhere">{words}</code>,
            tableId,
          })}
        </p>
      </section>
    </div>
  );
}
