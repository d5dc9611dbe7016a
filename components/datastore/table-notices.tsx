import { Download } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { apiUrl } from "@/lib/client/api";
import { plural } from "@/lib/client/format";
import type { DictionaryReport, TableProblem, TableView } from "@/lib/model/table";
import { EncodingChooser } from "./encoding-chooser";
import { isBusy } from "./is-busy";
import { ReadingDialog } from "./reading-dialog";

const MENDED_BY_A_CHOICE = ["encoding", "separator", "header"];

export function hasNotices(table: TableView): boolean {
  const { state, problem, current, steps } = table;
  return Boolean(
    isBusy(table) || state === "waiting" || problem || current?.rejected || steps.dictionary === "failed",
  );
}

/** What a table's publisher should know, each with what to do about it. */
export function TableNotices({ table }: { table: TableView }): ReactNode {
  const { id, cause, problem, current, steps, dictionaryReport } = table;
  if (isBusy(table)) return <p className="text-muted text-sm">{cause}.</p>;
  if (table.state === "waiting") {
    return (
      <p className="text-muted text-sm">
        It is imported once its dataset is published and its repository imports tables.
      </p>
    );
  }

  return (
    <div className="space-y-2">
      {problem && <ProblemNotice table={table} problem={problem} />}
      {!!current?.rejected && (
        <Notice
          quiet
          tone="warning"
          actions={
            <a href={apiUrl(`/tables/${id}/rejected`)} className={buttonClass({ size: "sm" })}>
              <Download /> Download with line numbers
            </a>
          }
        >
          {plural(current.rejected, "row")} did not fit the header and{" "}
          {current.rejected === 1 ? "was" : "were"} set aside.
        </Notice>
      )}
      {steps.dictionary === "failed" && dictionaryReport && <DictionaryNotice report={dictionaryReport} />}
    </div>
  );
}

function ProblemNotice({ table, problem }: { table: TableView; problem: TableProblem }): ReactNode {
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
              Choose how to read it
            </Button>
          )
        }
      >
        {problem.remedy}{" "}
        {table.current && (
          <>
            The table from <RelativeTime time={table.current.importedAt} /> is kept
            {table.outdated && ", and is out of date"}.
          </>
        )}
      </Notice>
      {!!problem.readings?.length && <EncodingChooser table={table} readings={problem.readings} />}
      {isChoosing && <ReadingDialog table={table} onClose={() => setChoosing(false)} />}
    </>
  );
}

function DictionaryNotice({ report: { error, misfits } }: { report: DictionaryReport }): ReactNode {
  return (
    <Notice
      quiet
      tone="warning"
      title={error ? "The dictionary could not be used in full." : "Some values do not fit the dictionary."}
    >
      {error && <p>{error}</p>}
      <ul className="space-y-1 wrap-anywhere">
        {misfits.map(({ column, type, count, examples }) => (
          <li key={column}>
            <code>{column}</code> is declared as {type}, which does not fit {plural(count, "value")}:{" "}
            {examples.map(({ row, value }) => `row ${row} “${value}”`).join(", ")}
            {count > examples.length ? " and more." : "."}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
