import type { ReactNode } from "react";
import { Progress } from "@/components/ui/progress";
import { Status } from "@/components/ui/status";
import { formatBytes, plural } from "@/lib/client/format";
import type { TableProgress, TableView } from "@/lib/model/table";

const RUNNING = { download: "Downloading", import: "Importing", dictionary: "Applying" };

export function StepStatus({ table, step }: { table: TableView; step: keyof typeof RUNNING }): ReactNode {
  const state = table.steps[step];
  if (state === "none")
    return <span className="text-muted">{step === "dictionary" ? "None" : "Not started"}</span>;
  if (state !== "running") return <Status status={state} />;

  const { progress } = table;
  return (
    <div className="space-y-1.5">
      <Status status="running" label={RUNNING[step]} />
      {progress && (
        <>
          <Progress
            label={`${RUNNING[step]} ${table.title}`}
            value={progress.bytes}
            max={progress.totalBytes}
          />
          <p className="text-muted text-xs tabular-nums">{inWords(progress)}</p>
        </>
      )}
    </div>
  );
}

function inWords({ bytes, totalBytes, rows }: TableProgress): string {
  const size = totalBytes ? `${formatBytes(bytes)} of ${formatBytes(totalBytes)}` : formatBytes(bytes);
  return rows ? `${size}, about ${plural(Number(rows.toPrecision(2)), "row")}` : size;
}
