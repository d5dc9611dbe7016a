import { Option, type Command } from "commander";
import { withDatabase } from "../command";
import type { ServeOptions } from "../serve";

export function addServeCommands(program: Command): void {
  program
    .command("serve")
    .description("run the portal and a worker")
    .option("--no-worker", "run the portal alone")
    .addOption(new Option("--dev", "compile pages as they change").hideHelp())
    .action(async (options: ServeOptions) => {
      await withDatabase(async () => (await import("../serve")).serve(options))();
      process.exit();
    });

  program
    .command("demo")
    .description("run a portal filled from bundled sample catalogs, on a scratch data folder")
    .action(async () => {
      await (await import("../demo")).demo();
      process.exit();
    });

  program
    .command("worker")
    .description("run a worker alone: the scheduler, harvests and table imports")
    .action(async () => {
      await withDatabase(async () => {
        const { inOwnProcess, stopSignal, supervise } = await import("../processes");
        const signal = stopSignal();
        const { runWorker } = await import("@/lib/worker/run-worker");
        await Promise.all([runWorker(signal, inOwnProcess(signal)), supervise("importer", signal)]);
      })();
      process.exit();
    });

  // Imports get their own process at low priority: they cannot starve a harvest or take one down with them.
  program.command("importer", { hidden: true }).action(async () => {
    await withDatabase(async () => {
      const { inOwnProcess, stopSignal } = await import("../processes");
      const signal = stopSignal();

      await (await import("@/lib/datastore/run-imports")).runImports(signal, inOwnProcess(signal));
    })();
    process.exit();
  });

  program.command("task <id> <attempt>", { hidden: true }).action(async (id: string, attempt: string) => {
    await withDatabase(async () => {
      const signal = (await import("../processes")).stopSignal();
      await (await import("@/lib/worker/run-isolated")).runIsolated(id, Number(attempt), signal);
    })();
    process.exit();
  });
}
