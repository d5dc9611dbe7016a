import { join } from "node:path";
import type { Command } from "commander";
import { packageRoot } from "./package-root";

export interface OutputOptions {
  json?: boolean;
}

/**
 * Wraps a command's action: the database is migrated before it and closed after it. An action imports
 * its use cases when it runs, so that `--help` loads none of them.
 */
export function withDatabase<Arguments extends unknown[]>(
  action: (...parameters: Arguments) => Promise<void>,
  { harvests = false } = {},
): (...parameters: Arguments) => Promise<void> {
  return async (...parameters) => {
    await (await import("./check-settings")).checkSettings();
    const [{ migrate }, { closeDatabase, writeOnThread }] = await Promise.all([
      import("@/lib/db/migrate"),
      import("@/lib/db"),
    ]);
    if (harvests) writeOnThread(join(packageRoot(), "dist/cli/writer-thread.js"));
    try {
      // The runner loads while that thread starts.
      await Promise.all([migrate(), harvests && import("@/lib/harvest/run/run-job")]);
      await action(...parameters);
    } finally {
      await closeDatabase();
    }
  };
}

/** Adds a subcommand that prints a result, for people or with `--json` for scripts. */
export function subcommand(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option("--json", "print JSON and nothing else");
}
