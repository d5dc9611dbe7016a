import { AppError, messageOf, SourceError } from "@/lib/model/errors";
import { log } from "@/lib/log";
import type { TableProblem } from "@/lib/model/table";

const REMEDIES = {
  "not-csv": "Point the distribution at the CSV file itself, or correct its format.",
  empty: "Publish a file with a header row.",
  encoding: "Choose the encoding in which the text reads correctly, or save the file as UTF-8.",
  separator: "Choose the separator.",
  header: "Choose the header row, or save the table with one row of column names.",
  quote: "Close the quote, or check that the file was not cut short.",
  "too-wide": "Split the file, or turn its columns into rows.",
  "too-large": "Split the file, or ask an administrator to raise HARVEST_TABLE_MAX_MB.",
  budget: "Drop tables that nobody needs, or ask an administrator to raise HARVEST_TABLE_BUDGET_MB.",
  "disk-full": "Free some disk space, then import it again.",
  missing: "Put the file back, or give the dataset another.",
  changed: "Import it again once nothing is writing to it.",
  crashed: "Check the worker's memory and its log, then import it again.",
  internal: "Import it again. If that fails too, the worker's log has the details.",
} as const;

/** A file cannot become a table. The message names the cause, and the code picks the remedy. */
export class ImportError extends AppError {
  readonly problem: TableProblem;

  constructor(
    code: keyof typeof REMEDIES,
    message: string,
    details?: Pick<TableProblem, "line" | "readings">,
  ) {
    super(code === "too-large" || code === "budget" ? "too_large" : "invalid", message);
    this.problem = { code, message, remedy: REMEDIES[code], ...details };
  }
}

/** A cell, short enough to stand in a sentence. */
export function quoted(value: string): string {
  const start = value.slice(0, 40).toWellFormed().replace(/\s+/g, " ");
  return `“${start}${value.length > 40 ? "…" : ""}”`;
}

export function diskFull(): ImportError {
  return new ImportError("disk-full", "The portal's disk has no room for this file.");
}

/** Puts any failure into words for the status page. */
export function problemOf(error: unknown): TableProblem {
  if (error instanceof ImportError) return error.problem;
  if (error instanceof SourceError) {
    // The client's advice, after its first sentence, is about a repository's settings.
    const message = error.message.replace(/(?<=\.) Check the .*/, "");
    const remedy = error.remedy === "retry" ? "It will be tried again." : "Check the distribution's link.";
    return { code: "download", message, remedy };
  }
  if (/ENOSPC|EDQUOT|No space left|quota exceeded/.test(messageOf(error))) return diskFull().problem;
  log().error({ err: error }, "An import failed");
  return new ImportError("internal", "The import stopped at an unexpected error.").problem;
}
