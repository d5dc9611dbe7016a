import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { recordAudit } from "@/lib/audit/record-audit";
import { db, transaction } from "@/lib/db";
import { decodeText } from "@/lib/http/decode-text";
import { splitSecrets } from "@/lib/http/url-secrets";
import { message } from "@/lib/messages/message";
import { toStored } from "@/lib/messages/stored";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { AppError, wordsOf } from "@/lib/model/errors";
import { readDictionary, type Dictionary } from "@/lib/model/table/dictionary";
import {
  ReadingChoices,
  type DictionaryReport,
  type TableProblem,
  type TableVersion,
} from "@/lib/model/table/table";
import { claimQueued, Lease } from "@/lib/tasks/lease";
import { queueTasks } from "@/lib/tasks/queue-tasks";
import { encodingNamed } from "./csv/decode-file";
import { fetchDictionary, fileNameIn } from "./dictionary/resolve-dictionary";
import { standaloneSource } from "./pipeline/file-source";
import { discardTable, importNow } from "./pipeline/process-table";
import { DOWNLOAD, tableKey } from "./pipeline/queue";
import { TableWork } from "./pipeline/table-work";
import { chiefProblem, problemsOf, type StoredDictionary, type StoredProblem } from "./table-record";
import { showDictionaryReport, showProblem, summaryOf } from "./table-summary";

export interface StandaloneOptions extends ReadingChoices {
  /** The path or URL of a Table Schema. */
  dictionary?: string;
  signal?: AbortSignal;
}

export interface StandaloneTable extends TableVersion {
  id: string;
  dictionaryReport: DictionaryReport | null;
}

/** An import from the command line failed, and left nothing behind. */
export class StandaloneError extends AppError {
  readonly problem: TableProblem;

  constructor(problem: StoredProblem) {
    super("invalid", problem.message);
    this.problem = showProblem(problem);
  }
}

const isLink = (text: string): boolean => /^https?:\/\//i.test(text);

/** Imports a file, in this process, as a table that belongs to no dataset and answers to its id. */
export async function importStandalone(
  fileOrUrl: string,
  options: StandaloneOptions = {},
): Promise<StandaloneTable> {
  const { signal = new AbortController().signal } = options;
  if (isLink(fileOrUrl) && !URL.canParse(fileOrUrl))
    throw new AppError("invalid", message("datastore.refused.badUrl"));
  // A login in the URL serves this one download and is never stored.
  const { url, credentials } = splitSecrets(isLink(fileOrUrl) ? fileOrUrl : pathToFileURL(fileOrUrl));
  const choices = ReadingChoices.parse({
    ...options,
    encoding: options.encoding && encodingNamed(options.encoding),
  });
  const dictionary = options.dictionary && (await loadDictionary(options.dictionary, url));

  const data = {
    title: fileNameIn(url) || "Table",
    url,
    choices: JSON.stringify(choices),
    dictionary: dictionary ? JSON.stringify({ source: "own", dictionary } satisfies StoredDictionary) : null,
    step: "download",
    cause: toStored(message("datastore.cause.commandLine")),
  };
  const [table, task] = await transaction(async (tx) => {
    const created = await tx.dataTable.create({ data });
    const key = tableKey(created.id);
    await queueTasks(tx, DOWNLOAD, [{ key, input: { id: created.id, isCommand: true } }]);
    return [created, await claimQueued(tx, key)] as const;
  });
  const lease = new Lease(task, signal);
  try {
    const client = { authentication: { origin: new URL(url).origin, credentials } };
    await importNow(new TableWork(table, lease), { ...standaloneSource(url), client }).catch(
      (error: unknown) => {
        if (!signal.aborted) throw error;
      },
    );
    const stored = await db.dataTable.findUnique({ where: { id: table.id } });
    const current = stored && summaryOf(stored).current;
    if (!current) {
      const problem = chiefProblem(problemsOf(table));
      throw problem
        ? new StandaloneError(problem)
        : new AppError("conflict", message("datastore.refused.interrupted"));
    }
    await recordAudit(db, COMMAND_LINE, {
      action: "table.import",
      subjectId: table.id,
      summary: message("datastore.audit.imported", { title: table.title }),
    });
    return { id: table.id, ...current, dictionaryReport: showDictionaryReport(stored) };
  } catch (error) {
    await discardTable(table.id);
    throw error;
  } finally {
    lease.close();
  }
}

async function loadDictionary(fileOrUrl: string, csvUrl: string): Promise<Dictionary> {
  if (isLink(fileOrUrl)) return fetchDictionary(fileOrUrl, csvUrl, {});
  let document: unknown;
  try {
    document = JSON.parse(decodeText(await readFile(fileOrUrl)));
  } catch (error) {
    throw new AppError("invalid", message("datastore.refused.dictionaryNotJson", { cause: wordsOf(error) }));
  }
  return readDictionary(document, fileNameIn(csvUrl));
}
