import { Download } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { apiUrl } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import type { DictionaryReport, TableProblem, TableView } from "@/lib/model/table/table";
import { EncodingChooser } from "./encoding-chooser";
import { HeldNotice } from "./held-notice";
import { isBusy } from "./is-busy";
import { ReadingDialog } from "./reading-dialog";

const MENDED_BY_A_CHOICE = ["encoding", "separator", "header"];

export function hasNotices(table: TableView): boolean {
  const { state, problem, held, current, steps } = table;
  return Boolean(
    isBusy(table) ||
    state === "waiting" ||
    problem ||
    held ||
    current?.rejected ||
    steps.dictionary === "failed",
  );
}

/** What a table's publisher should know, each with what to do about it. */
export function TableNotices({ table }: { table: TableView }): ReactNode {
  const t = useTranslations();
  const { id, cause, problem, held, current, steps, dictionaryReport } = table;
  if (isBusy(table)) return <p className="text-muted text-sm">{cause}.</p>;
  if (table.state === "waiting") {
    return <p className="text-muted text-sm">{t("datastore.notices.waiting")}</p>;
  }

  return (
    <div className="space-y-2">
      {problem && <ProblemNotice table={table} problem={problem} />}
      {current && held && <HeldNotice table={table} current={current} held={held} />}
      {!!current?.rejected && (
        <Notice
          quiet
          tone="warning"
          actions={
            <a href={apiUrl(`/tables/${id}/rejected`)} className={buttonClass({ size: "sm" })}>
              <Download /> {t("datastore.notices.downloadRejected")}
            </a>
          }
        >
          {t("datastore.notices.rejectedRows", { count: current.rejected })}
        </Notice>
      )}
      {steps.dictionary === "failed" && dictionaryReport && <DictionaryNotice report={dictionaryReport} />}
    </div>
  );
}

function ProblemNotice({ table, problem }: { table: TableView; problem: TableProblem }): ReactNode {
  const t = useTranslations();
  const [isChoosing, setChoosing] = useState(false);
  const canChoose = MENDED_BY_A_CHOICE.includes(problem.code) && !problem.readings?.length;
  return (
    <>
      <Notice
        quiet
        tone="danger"
        title={problem.message}
        actions={
          canChoose && (
            <Button size="sm" onClick={() => setChoosing(true)}>
              {t("datastore.chooseReading")}
            </Button>
          )
        }
      >
        {problem.remedy}{" "}
        {table.current && !table.held && (
          <>
            {t.rich("datastore.notices.tableKept", {
              isOutdated: String(table.outdated),
              time: () => <RelativeTime time={table.current?.importedAt} />,
            })}
          </>
        )}
      </Notice>
      {!!problem.readings?.length && <EncodingChooser table={table} readings={problem.readings} />}
      {isChoosing && <ReadingDialog table={table} onClose={() => setChoosing(false)} />}
    </>
  );
}

function DictionaryNotice({ report: { error, misfits } }: { report: DictionaryReport }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  return (
    <Notice
      quiet
      tone="warning"
      title={error ? t("datastore.notices.dictionaryFailed") : t("datastore.notices.dictionaryMisfits")}
    >
      {error && <p>{error}</p>}
      <ul className="space-y-1 wrap-anywhere">
        {misfits.map(({ column, type, count, examples }) => (
          <li key={column}>
            {t.rich("datastore.notices.misfit", {
              column,
              type,
              count,
              examples: format.list(
                examples.map(({ row, value }) =>
                  t("datastore.notices.misfitExample", { row: String(row), value }),
                ),
              ),
              hasMore: String(count > examples.length),
              code: (words) => <code>{words}</code>,
            })}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
