import type { Command } from "commander";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { type OutputOptions, subcommand, withDatabase } from "../command";
import { printList, tell } from "../output";

interface Options extends OutputOptions {
  dryRun?: boolean;
  organisation?: string;
}

export function addMoveInCommands(program: Command): void {
  subcommand(program, "move-in <url-or-file>", "register the harvest sources of a CKAN portal")
    .option("--dry-run", "show what would be registered, and register nothing")
    .option("--organisation <name>", "the owner of sources that have none in CKAN")
    .addHelpText("after", "\nGive the portal's URL, or a saved reply of its harvest_source_list action.")
    .action(withDatabase(moveSources));
}

async function moveSources(urlOrFile: string, options: Options): Promise<void> {
  const [{ readSources }, { moveIn }] = await Promise.all([
    import("@/lib/repositories/move-in/read-sources"),
    import("@/lib/repositories/move-in/move-in"),
  ]);
  const { items, warning } = await readSources(urlOrFile);
  const moved = await moveIn(COMMAND_LINE, items, options);

  await printList(options, moved, {
    Source: (source) => source.name,
    Outcome: (source) => source.outcome,
    Protocol: (source) => source.protocol,
    Organisation: (source) => source.organisation,
    Id: (source) => source.repositoryId,
  });
  for (const { name, error, notes } of options.json ? [] : moved) {
    if (error) tell(`${name} was not registered. ${error}`);
    for (const { setting, note } of notes) tell(`${name}, ${setting}: ${note}`);
  }
  if (warning) tell(warning);
  if (moved.some(({ outcome }) => outcome === "registered")) tell("Nothing is harvested until you queue it.");
  if (moved.some(({ outcome }) => outcome === "refused")) process.exitCode = 1;
}
