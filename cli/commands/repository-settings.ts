import { text } from "node:stream/consumers";
import { type Command, InvalidArgumentError } from "commander";
import type { OutputOptions } from "../command";

export interface SettingOptions extends OutputOptions {
  delay?: string;
  tables?: boolean;
  lock?: string;
  credentialsStdin?: boolean;
}

/** The flags that `repository add` and `repository edit` share. */
export function addSettingOptions(command: Command): Command {
  return command
    .option("--protocol <protocol>", "ckan, dcat, csw, oai-pmh and so on")
    .option("--name <name>", "what lists and the catalog call it")
    .option("--frequency <frequency>", "hourly, daily, weekly, twice-monthly, monthly or once")
    .option("--review <policy>", "which datasets wait for approval: all, new or none")
    .option("--options <json>", "the protocol's options", parseProtocolOptions)
    .option("--delay <milliseconds>", "a wait between requests to the source")
    .option("--user-agent <text>", "the User-Agent to send")
    .option("--tables", "load its CSV files into the datastore")
    .option("--no-tables", "leave its CSV files out of the datastore")
    .option("--lock <fields>", "comma list of dataset fields that a harvest never overwrites")
    .option(
      "--credentials-stdin",
      'read credentials such as {"type":"bearer","token":"…"}, or null to erase them',
    );
}

/** The flags under the API's names, still to be validated. */
export async function toSettings(flags: SettingOptions): Promise<Record<string, unknown>> {
  const { delay, tables, lock, credentialsStdin, ...sameName } = flags;
  return {
    ...sameName,
    delayMs: delay && Number(delay),
    importTables: tables,
    lockedFields: lock?.split(/[\s,]+/).filter(Boolean),
    credentials: credentialsStdin && parseCredentials(await text(process.stdin)),
  };
}

/** The parser's own message is left out, since it quotes the text, which may be a secret. */
function parseCredentials(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new Error("Standard input is not valid JSON.");
  }
}

export function parseProtocolOptions(json: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(json);
    if (value && typeof value === "object" && !Array.isArray(value)) return { ...value };
  } catch {
    // Refused below, with an example.
  }
  throw new InvalidArgumentError(`Give a JSON object, such as '{"grain": "items"}'.`);
}
