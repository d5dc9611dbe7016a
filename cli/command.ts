import type { Command } from "commander";

export interface OutputOptions {
  json?: boolean;
}

/**
 * Wraps a command's action: the database is migrated before it and closed after it. An action imports
 * its use cases when it runs, so that `--help` loads none of them.
 */
export function withDatabase<Arguments extends unknown[]>(
  action: (...parameters: Arguments) => Promise<void>,
): (...parameters: Arguments) => Promise<void> {
  return async (...parameters) => {
    await (await import("./check-settings")).checkSettings();
    const [{ migrate }, { closeDatabase }] = await Promise.all([
      import("@/lib/db/migrate"),
      import("@/lib/db"),
    ]);
    try {
      await migrate();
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
