import type { Command } from "commander";
import { plural } from "@/lib/model/job/count-words";
import { subcommand, withDatabase, type OutputOptions } from "../command";
import { printOne, tell } from "../output";

export function addOperationCommands(program: Command): void {
  subcommand(program, "backup <file>", "write one archive of the database, the tables and the secret").action(
    withDatabase(async (file: string, options: OutputOptions) => {
      const signal = (await import("../processes")).stopSignal();
      const manifest = await (await import("@/lib/operations/backup/backup")).backup(file, signal);
      await printOne(
        options,
        { file, ...manifest },
        `Backed up ${plural(manifest.rows.Dataset ?? 0, "dataset")} to ${file}.`,
      );
      if (manifest.missing.length > 0) {
        const lost = plural(manifest.missing.length, "file");
        tell(`The store has lost ${lost}, such as ${manifest.missing[0]}, so the backup lacks the same.`);
      }
      tell(
        "Guard this file: it holds the install's secret, which unlocks saved credentials, and every account.",
      );
    }),
  );

  subcommand(program, "restore <file>", "load a backup into this install's database, of either kind")
    .option("--overwrite", "replace what the database and the store hold")
    .action(
      withDatabase(
        async (file: string, options: OutputOptions & { overwrite?: boolean }) => {
          const signal = (await import("../processes")).stopSignal();
          const { restore } = await import("@/lib/operations/backup/restore");
          const manifest = await restore(file, { ...options, signal });
          await printOne(
            options,
            { file, ...manifest },
            `Restored ${plural(manifest.rows.Dataset ?? 0, "dataset")} as of ${manifest.createdAt}.`,
          );
        },
        { claimsFolder: true },
      ),
    );

  subcommand(program, "rebuild", "make search and the feeds' entries again from the stored documents")
    .option("--wait", "return only when it has ended, and do the work here unless a worker does")
    .action(
      withDatabase(async (options: OutputOptions & { wait?: boolean }) => {
        const { queueRebuild, REBUILD, rebuildHandler } = await import("@/lib/harvest/upgrade/rebuild");
        const datasets = await queueRebuild();
        if (options.wait) {
          const signal = (await import("../processes")).stopSignal();
          await (await import("@/lib/tasks/run-task")).seeThrough(REBUILD, [rebuildHandler], signal);
        }
        const count = plural(datasets, "dataset");
        await printOne(
          options,
          { datasets, status: options.wait ? "succeeded" : "queued" },
          options.wait ? `Rebuilt ${count}.` : `A worker will rebuild ${count} while the portal serves.`,
        );
      }),
    );

  subcommand(
    program,
    "claim-folder",
    "pair the data folder, or the bucket, with this database, after a refusal to start",
  )
    .option("--delete-unknown", "go on although the store has files that this database does not know")
    .action(
      withDatabase(
        async (options: OutputOptions & { deleteUnknown?: boolean }) => {
          const claim = await (await import("@/lib/operations/install/claim-folder")).claimFolder(options);
          await printOne(
            options,
            claim,
            `The store now belongs to this database. Tables and uploads whose files are missing: ${claim.missing}. Unknown ones, which a worker will delete: ${claim.unknown}.`,
          );
        },
        { claimsFolder: true },
      ),
    );
}
