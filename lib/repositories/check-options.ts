import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { findHarvester } from "@/lib/harvesters/registry";
import { asMessage, message, verbatim } from "@/lib/messages/message";
import { AppError, invalidField } from "@/lib/model/errors";
import type { RepositorySettings } from "@/lib/model/repository/repository";

type Options = Record<string, unknown>;

const MOST_CHARACTERS = 100_000;

/** Returns the options that differ from their defaults, so that equal settings are stored alike. */
export async function checkOptions(protocol: string, given: Options): Promise<Options> {
  const { options: schema } = await findHarvester(protocol);
  if (Object.keys(given).length > 0) checkShape(protocol, schema, given);

  const parsed = schema.safeParse(given);
  if (!parsed.success) {
    const fields = parsed.error.issues.map(({ path, message }) => ({
      field: ["options", ...path].join("."),
      message,
    }));
    throw new AppError(
      "invalid",
      verbatim(fields.map(({ field, message }) => `${field}: ${message}`).join("; ")),
      fields,
    );
  }

  const values = parsed.data as Options;
  const defaults = (schema.safeParse({}).data ?? {}) as Options;
  return Object.fromEntries(
    Object.entries(given).filter(([name]) => !isDeepStrictEqual(values[name], defaults[name])),
  );
}

/** Turns down an address that its protocol will not harvest with these options, such as all of a shared host. */
export async function checkScope({
  protocol,
  url,
  options,
}: Pick<RepositorySettings, "protocol" | "url" | "options">): Promise<void> {
  const harvester = await findHarvester(protocol);
  const refusal = harvester.refuse?.({ url, options: harvester.options.parse(options) });
  if (refusal) throw invalidField("url", asMessage(refusal));
}

/** A misspelt filter that was passed over would harvest everything, so it is refused. */
function checkShape(protocol: string, schema: z.ZodType, given: Options): void {
  if (JSON.stringify(given).length > MOST_CHARACTERS) {
    throw invalidField("options", message("repositories.options.tooLong", { most: MOST_CHARACTERS }));
  }
  const known = Object.keys(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }).properties ?? {});
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const option = unknown.slice(0, 60);
  throw invalidField(
    "options",
    known.length > 0
      ? message("repositories.options.unknown", { protocol, option, known })
      : message("repositories.options.hasNone", { protocol, option }),
  );
}
