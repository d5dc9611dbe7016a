import { pathToFileURL } from "node:url";
import { z } from "zod";
import { config } from "../config";
import { message } from "../messages/message";
import { AppError, messageOf } from "../model/errors";
import type { Harvester, Words } from "./harvester";

const method = z.custom((value) => typeof value === "function", "must be a function");

const Shape = z.object(
  {
    info: z.object(
      {
        id: z
          .string("is missing")
          .regex(/^[a-z][a-z\d-]*$/, "must be lower-case letters, digits and hyphens"),
        title: z.string("is missing"),
        description: z.string("is missing"),
      },
      "is missing",
    ),
    options: z.custom((value) => value instanceof z.ZodObject, "must be a zod object"),
    gather: method,
    toDataset: method,
    fetch: method.optional(),
    reread: method.optional(),
    noise: z.array(z.union([z.string(), z.instanceof(RegExp)]), "must be a list of names").optional(),
    originalUrl: method.optional(),
    detect: method.optional(),
  },
  "must be a harvester",
);

/** The harvesters of the modules in HARVEST_PLUGINS. Each exports one, or a list, as its default. */
export async function loadPlugins(builtInIds: string[]): Promise<Harvester[]> {
  const taken = new Set(builtInIds);
  const harvesters: Harvester[] = [];

  for (const name of config().HARVEST_PLUGINS) {
    const refusal = (problem: Words): AppError =>
      new AppError("invalid", message("harvesters.plugin.unusable", { name, problem }));
    const exported = await importDefault(name).catch((error: unknown) => {
      throw refusal(messageOf(error).replace(/(?: imported from .*|\.?\n.*|\.)$/s, ""));
    });

    for (const candidate of [exported].flat()) {
      const [issue] = Shape.safeParse(candidate).error?.issues ?? [];
      if (issue)
        throw refusal(
          message("harvesters.plugin.wrongShape", {
            part: issue.path.join(".") || "default export",
            fault: issue.message,
          }),
        );
      const harvester = candidate as Harvester;
      if (taken.has(harvester.info.id))
        throw refusal(message("harvesters.plugin.idTaken", { id: harvester.info.id }));
      taken.add(harvester.info.id);
      harvesters.push(harvester);
    }
  }
  return harvesters;
}

/** A path from the working directory, or the name of a package installed beside this one. */
async function importDefault(name: string): Promise<unknown> {
  const specifier = /^[./]|\.[cm]?js$/.test(name) ? pathToFileURL(name).href : name;
  // The comments tell bundlers to leave this import to Node.
  const loaded = (await import(/* webpackIgnore: true */ /* @vite-ignore */ specifier)) as {
    default?: unknown;
  };
  return loaded.default;
}
