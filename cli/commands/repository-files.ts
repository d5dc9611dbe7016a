import { readFile, writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { messageOf } from "@/lib/model/errors";
import { type OutputOptions, subcommand } from "../command";
import { printList, tell, writeLine } from "../output";
import { repositoryAction } from "./repository-action";

/** The commands that handle many repositories through one file. */
export function addRepositoryFileCommands(repository: Command): void {
  subcommand(repository, "import <file>", "register the repositories in a CSV list with a url column")
    .option("--organisation <name>", "for rows that name none")
    .option("--encoding <encoding>", "of the file, if it is not UTF-8")
    .action(repositoryAction(importList));

  subcommand(
    repository,
    "export [file]",
    "write every repository's settings as JSON, without secrets",
  ).action(repositoryAction(exportFile));

  subcommand(repository, "apply <file>", "create and update repositories to match an exported file")
    .option("--dry-run", "report what would change, and change nothing")
    .action(repositoryAction(applyFile));
}

async function importList(
  path: string,
  options: OutputOptions & { organisation?: string; encoding?: string },
): Promise<void> {
  const { describeIgnored } = await import("@/lib/model/repository/files");
  const { registerList } = await import("@/lib/repositories/list-file/register-list");
  const file = await readFile(path);
  const { organisation, encoding } = options;
  const { items, ignoredColumns } = await registerList(COMMAND_LINE, { file, organisation, encoding });

  await printList(options, items, {
    Line: (row) => row.line,
    Outcome: (row) => row.outcome,
    Name: (row) => row.name,
    "Id or problem": (row) => row.id ?? row.message,
  });
  if (ignoredColumns.length > 0) tell(describeIgnored(ignoredColumns));
  const failed = items.filter(({ outcome }) => outcome === "failed").length;
  if (failed > 0) throw new Error(`${failed} of ${items.length} rows could not be registered.`);
}

async function exportFile(path: string | undefined): Promise<void> {
  const { exportDefinitions } = await import("@/lib/repositories/definitions/export-definitions");
  const json = JSON.stringify(await exportDefinitions(COMMAND_LINE), null, 2);
  if (path === undefined) return writeLine(json);
  await writeFile(path, `${json}\n`);
  tell(`Wrote ${path}.`);
}

async function applyFile(path: string, options: OutputOptions & { dryRun?: boolean }): Promise<void> {
  const { Definitions } = await import("@/lib/model/repository/files");
  const { applyDefinitions } = await import("@/lib/repositories/definitions/apply-definitions");
  const definitions = Definitions.parse(await readJsonFile(path));
  const { items } = await applyDefinitions(COMMAND_LINE, { ...definitions, dryRun: options.dryRun ?? false });

  await printList(options, items, {
    Name: (item) => item.name,
    Outcome: (item) => item.outcome,
    Changed: (item) => item.changed.join(", "),
  });
  if (options.dryRun) tell("That was a dry run, so nothing has changed.");
}

async function readJsonFile(path: string): Promise<unknown> {
  const { decodeText } = await import("@/lib/http/decode-text");
  const bytes = await readFile(path);
  try {
    return JSON.parse(decodeText(bytes));
  } catch (error) {
    const cause =
      error instanceof SyntaxError ? `valid JSON (${messageOf(error).replace(/\s+/g, " ")})` : "UTF-8 text";
    throw new Error(`${path} is not ${cause}.`, { cause: error });
  }
}
