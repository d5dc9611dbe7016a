import type { Command } from "commander";

export interface OutputOptions {
  json?: boolean;
}

/**
 * Wraps a command's action: the install is opened before it, and the database closed after it. An action
 * imports its use cases when it runs, so that `--help` loads none of them. One that `claimsFolder` is the
 * remedy for a database and a data folder that do not belong together, so it is left to open them itself.
 */
export function withDatabase<Arguments extends unknown[]>(
  action: (...parameters: Arguments) => Promise<void>,
  { claimsFolder = false } = {},
): (...parameters: Arguments) => Promise<void> {
  return async (...parameters) => {
    await (await import("./check-settings")).checkSettings();
    const [{ openInstall }, { closeDatabase }] = await Promise.all([
      import("@/lib/operations/install/open-install"),
      import("@/lib/db"),
    ]);
    try {
      if (!claimsFolder) await openInstall();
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
