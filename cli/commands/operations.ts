import type { Command } from "commander";
import { plural } from "@/lib/model/count-words";
import { subcommand, withDatabase, type OutputOptions } from "../command";
import { printOne, tell } from "../output";

export function addOperationCommands(program: Command): void {
  subcommand(program, "backup <file>", "write one archive of the database, the tables and the secret").action(
    withDatabase(async (file: string, options: OutputOptions) => {
      const manifest = await (await import("@/lib/operations/backup/backup")).backup(file);
      await printOne(
        options,
        { file, ...manifest },
        `Backed up ${plural(manifest.rows.Dataset ?? 0, "dataset")} to ${file}.`,
      );
      tell(
        "Guard this file: it holds the install's secret, which unlocks saved credentials, and every account.",
      );
    }),
  );

  subcommand(program, "restore <file>", "load a backup into this install's database, of either kind")
    .option("--overwrite", "replace the data that is already here")
    .action(
      withDatabase(async (file: string, options: OutputOptions & { overwrite?: boolean }) => {
        const manifest = await (await import("@/lib/operations/backup/restore")).restore(file, options);
        await printOne(
          options,
          { file, ...manifest },
          `Restored ${plural(manifest.rows.Dataset ?? 0, "dataset")} as of ${manifest.createdAt}.`,
        );
      }),
    );
}
