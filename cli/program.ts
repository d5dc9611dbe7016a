import { Command } from "commander";
import manifest from "../package.json";
import { addDatasetCommands } from "./commands/datasets";
import { addDatastoreCommands } from "./commands/datastore";
import { addDiscoveryCommands } from "./commands/discovery";
import { addJobCommands } from "./commands/jobs";
import { addMoveInCommands } from "./commands/move-in";
import { addOperationCommands } from "./commands/operations";
import { addRepositoryCommands } from "./commands/repositories";
import { addServeCommands } from "./commands/serve";
import { addTokenCommands } from "./commands/tokens";
import { addUserCommands } from "./commands/users";

export function createProgram(): Command {
  const program = new Command(manifest.name)
    .description(`${manifest.description} The command line acts as an administrator.`)
    .version(manifest.version);

  addServeCommands(program);
  addRepositoryCommands(program);
  addDiscoveryCommands(program);
  addJobCommands(program);
  addDatasetCommands(program);
  addDatastoreCommands(program);
  addUserCommands(program);
  addTokenCommands(program);
  addMoveInCommands(program);
  addOperationCommands(program);
  return program;
}
