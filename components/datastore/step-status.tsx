import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Progress } from "@/components/ui/progress";
import { Status } from "@/components/ui/status";
import { useFormat, type Format } from "@/lib/client/format";
import type { Translate } from "@/lib/client/translate";
import type { TableProgress, TableView } from "@/lib/model/table/table";
import { TableStatus } from "./table-status";

export function StepStatus({ table, step }: { table: TableView; step: keyof TableView["steps"] }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const state = table.steps[step];
  if (state === "none")
    return (
      <span className="text-muted">
        {step === "dictionary" ? t("common.none") : t("datastore.steps.notStarted")}
      </span>
    );
  if (state !== "running") return <TableStatus state={state} />;

  const { progress } = table;
  return (
    <div className="space-y-1.5">
      <Status status="running" label={t(`datastore.steps.running.${step}`)} />
      {progress && (
        <>
          <Progress
            label={t(`datastore.steps.progress.${step}`, { title: table.title })}
            value={progress.bytes}
            max={progress.totalBytes}
          />
          <p className="text-muted text-xs tabular-nums">{inWords(t, format, progress)}</p>
        </>
      )}
    </div>
  );
}

function inWords(t: Translate, format: Format, { bytes, totalBytes, rows }: TableProgress): string {
  const size = totalBytes
    ? t("datastore.steps.bytesOf", { bytes: format.bytes(bytes), total: format.bytes(totalBytes) })
    : format.bytes(bytes);
  return rows ? t("datastore.steps.bytesAndRows", { size, count: Number(rows.toPrecision(2)) }) : size;
}
