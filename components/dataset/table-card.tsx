import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { formatDate } from "@/lib/client/format";
import type { TableSummary } from "@/lib/model/table";
import { TableExplorer } from "./lazy";

export function TableCard({ table }: { table: TableSummary }): ReactNode {
  return (
    <div id="explore" className="min-w-0 scroll-mt-4">
      <Card
        title="Explore the data"
        description={table.current && `${table.title}, imported on ${formatDate(table.current.importedAt)}`}
      >
        {table.outdated && (
          <Notice tone="warning" className="mb-4">
            The source has a newer file than these rows. Download it to get the latest data.
          </Notice>
        )}
        <TableExplorer key={table.id} tableId={table.id} />
      </Card>
    </div>
  );
}
