import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { useFormat } from "@/lib/client/format";
import type { TableSummary } from "@/lib/model/table/table";
import { TableExplorer } from "./lazy";

export function TableCard({ table }: { table: TableSummary }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  return (
    <div id="explore" className="min-w-0 scroll-mt-4">
      <Card
        title={t("dataset.table.title")}
        description={
          table.current &&
          t("dataset.table.importedOn", { title: table.title, date: format.date(table.current.importedAt) })
        }
      >
        {table.outdated && (
          <Notice tone="warning" title={t("dataset.table.outdatedTitle")} className="mb-4">
            {t("dataset.table.outdatedText")}
          </Notice>
        )}
        <TableExplorer key={table.id} tableId={table.id} />
      </Card>
    </div>
  );
}
