import type { ReactNode } from "react";
import { formatNumber } from "@/lib/client/format";
import type { Counts } from "@/lib/model/job";

/** A run's counts in one line, such as "12 added, 2 failed". */
export function JobCounts({ counts }: { counts: Counts }): ReactNode {
  const parts = Object.entries(counts).flatMap(([name, count]) =>
    count ? `${formatNumber(count)} ${name}` : [],
  );
  return parts.length > 0 ? parts.join(", ") : <span className="text-muted">No records</span>;
}
