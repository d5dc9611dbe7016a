import type { ReactNode } from "react";
import { describeCounts } from "@/lib/model/count-words";
import type { Counts } from "@/lib/model/job";

export function JobCounts({ counts }: { counts: Counts }): ReactNode {
  return describeCounts(counts) || <span className="text-muted">No records</span>;
}
