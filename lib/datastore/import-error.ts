import { log } from "@/lib/log";
import type { datastore } from "@/lib/messages/en/datastore";
import { message, type Message } from "@/lib/messages/message";
import { AppError, messageOf, SourceError } from "@/lib/model/errors";
import { MissingFile, StoreError } from "@/lib/storage/store";
import type { StoredProblem } from "./table-record";

/** A file cannot become a table. The message names the cause, and the code picks the remedy. */
export class ImportError extends AppError {
  readonly problem: StoredProblem;

  constructor(
    code: keyof typeof datastore.remedy,
    words: Message,
    details?: Pick<StoredProblem, "line" | "readings">,
  ) {
    super(code === "too-large" || code === "budget" ? "too_large" : "invalid", words);
    this.problem = { code, message: words, remedy: message(`datastore.remedy.${code}`), ...details };
  }
}

/** A cell, short enough to stand in a sentence. */
export function shortened(value: string): string {
  const start = value.slice(0, 40).toWellFormed().replace(/\s+/g, " ");
  return value.length > 40 ? `${start}…` : start;
}

export function diskFull(): ImportError {
  return new ImportError("disk-full", message("datastore.problem.diskFull"));
}

/** Puts any failure into words for the status page. */
export function problemOf(error: unknown): StoredProblem {
  if (error instanceof ImportError) return error.problem;
  if (error instanceof SourceError) {
    const remedy = message(
      error.remedy === "retry" ? "datastore.outage.reimport" : "datastore.outage.checkLink",
    );
    // The client's advice is about a repository's settings.
    return { code: "download", message: error.fact, remedy };
  }
  if (error instanceof StoreError)
    return { code: "store", message: error.words, remedy: message("datastore.outage.triedAgain") };
  if (error instanceof MissingFile) return new ImportError("missing", error.words).problem;
  if (/ENOSPC|EDQUOT|No space left|quota exceeded/.test(messageOf(error))) return diskFull().problem;
  log().error({ err: error }, "An import failed");
  return new ImportError("internal", message("datastore.problem.internal")).problem;
}
