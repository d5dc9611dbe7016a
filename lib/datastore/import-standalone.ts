import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { recordAudit } from "@/lib/audit/record-audit";
import { db } from "@/lib/db";
import { decodeText } from "@/lib/http/decode-text";
import { splitSecrets } from "@/lib/http/url-secrets";
import { COMMAND_LINE } from "@/lib/model/actor";
import { readDictionary, type Dictionary } from "@/lib/model/dictionary";
import { AppError, messageOf } from "@/lib/model/errors";
import {
  ReadingChoices,
  type DictionaryReport,
  type TableProblem,
  type TableVersion,
} from "@/lib/model/table";
import { leaseEnd } from "@/lib/queue/claim-job";
import { encodingNamed } from "./csv/decode-file";
import { fetchDictionary, fileNameIn } from "./dictionary/resolve-dictionary";
import { removeTableFiles } from "./disk";
import { Lease } from "./pipeline/lease";
import { standaloneOrigin } from "./pipeline/origin";
import { processTable } from "./pipeline/process-table";
import { parseJson, problemsOf, summaryOf, type StoredDictionary } from "./table-record";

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
  constructor(readonly problem: TableProblem) {
    super("invalid", problem.message);
  }
}

const isLink = (text: string): boolean => /^https?:\/\//i.test(text);

/** Imports a file, in this process, as a public table that belongs to no dataset. */
export async function importStandalone(
  fileOrUrl: string,
  options: StandaloneOptions = {},
): Promise<StandaloneTable> {
  const { signal = new AbortController().signal } = options;
  if (isLink(fileOrUrl) && !URL.canParse(fileOrUrl))
    throw new AppError("invalid", "That is not a valid URL.");
  // A login in the URL serves this one download and is never stored.
  const { url, credentials } = splitSecrets(isLink(fileOrUrl) ? fileOrUrl : pathToFileURL(fileOrUrl));
  const choices = ReadingChoices.parse({
    ...options,
    encoding: options.encoding && encodingNamed(options.encoding),
  });
  const dictionary = options.dictionary && (await loadDictionary(options.dictionary, url));

  // With no place in the queue, no worker will finish and publish an import that its user interrupted.
  const table = await db.dataTable.create({
    data: {
      title: fileNameIn(url) || "Table",
      url,
      choices: JSON.stringify(choices),
      dictionary: dictionary
        ? JSON.stringify({ source: "own", dictionary } satisfies StoredDictionary)
        : null,
      step: "download",
      cause: "Imported from the command line",
      leaseExpiresAt: leaseEnd(),
    },
  });

  try {
    const client = { authentication: { origin: new URL(url).origin, credentials } };
    await processTable(new Lease(table, signal), { ...standaloneOrigin(url), client });
    const stored = await db.dataTable.findUnique({ where: { id: table.id } });
    const current = stored && summaryOf(stored).current;
    if (!current) {
      const problems = problemsOf(table);
      const problem = problems.download ?? problems.import;
      throw problem ? new StandaloneError(problem) : new AppError("conflict", "The import was interrupted.");
    }
    await recordAudit(db, COMMAND_LINE, {
      action: "table.import",
      subjectId: table.id,
      summary: `Imported ${table.title}`,
    });
    return { id: table.id, ...current, dictionaryReport: parseJson(stored.dictionaryReport) };
  } catch (error) {
    await removeTableFiles([table.id]);
    await db.dataTable.deleteMany({ where: { id: table.id } });
    throw error;
  }
}

async function loadDictionary(fileOrUrl: string, csvUrl: string): Promise<Dictionary> {
  if (isLink(fileOrUrl)) return fetchDictionary(fileOrUrl, csvUrl, {});
  let document: unknown;
  try {
    document = JSON.parse(decodeText(await readFile(fileOrUrl)));
  } catch (error) {
    throw new AppError("invalid", `The dictionary cannot be read as JSON: ${messageOf(error)}`);
  }
  return readDictionary(document, fileNameIn(csvUrl));
}
