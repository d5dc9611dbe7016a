import { z } from "zod";
import { organisationNamed } from "@/lib/accounts/choose-organisation";
import type { JsonObject } from "@/lib/harvesters/shared/loose-json";
import { redactUrl } from "@/lib/http/url-secrets";
import type { Actor } from "@/lib/model/actor";
import { cleanText, truncate } from "@/lib/model/clean-text";
import { AppError } from "@/lib/model/errors";
import { NewRepository } from "@/lib/model/repository";
import { checkOptions } from "../check-options";
import { readAddress } from "../read-address";
import { registerOnce } from "../register-once";
import { toHarvestSource } from "./harvest-source";
import { type Note, translateSource } from "./translate-source";

export interface MovedSource {
  name: string;
  outcome: "registered" | "existing" | "ready" | "refused";
  repositoryId?: string;
  url?: string;
  protocol?: string;
  organisation?: string;
  /** Why it was refused. */
  error?: string;
  notes: Note[];
}

export interface MoveOptions {
  /** Translates and checks, and registers nothing. */
  dryRun?: boolean;
  /** For sources that name none. */
  organisation?: string;
}

/** Registers ckanext-harvest's sources here. One that cannot move fails alone, and a second run adds nothing. */
export async function moveIn(
  actor: Actor,
  items: JsonObject[],
  options: MoveOptions = {},
): Promise<MovedSource[]> {
  const moved: MovedSource[] = [];
  for (const item of items) moved.push(await moveSource(actor, item, options));
  return moved;
}

async function moveSource(actor: Actor, item: JsonObject, options: MoveOptions): Promise<MovedSource> {
  const source = toHarvestSource(item);
  const name = truncate(cleanText(source.title)?.replace(/\s+/g, " ") ?? redactUrl(source.url), 200);
  const organisation = cleanText(source.organisation) ?? options.organisation;
  try {
    const { repository, notes } = translateSource(source);
    const input = NewRepository.parse({ ...repository, name });
    const found = { name, url: readAddress(input.url).url, protocol: input.protocol, organisation, notes };
    await checkOptions(input.protocol ?? "", input.options ?? {});
    if (options.dryRun) return { ...found, outcome: "ready" };

    const organisationId = organisation && (await organisationNamed(actor, organisation));
    const { created, repository: registered } = await registerOnce(actor, { ...input, organisationId });
    return { ...found, outcome: created ? "registered" : "existing", repositoryId: registered.id };
  } catch (error) {
    if (error instanceof AppError) return { name, outcome: "refused", error: error.message, notes: [] };
    if (!(error instanceof z.ZodError)) throw error;
    const [issue] = error.issues;
    return {
      name,
      outcome: "refused",
      error: `Check its ${issue?.path.join(".")}: ${issue?.message}`,
      notes: [],
    };
  }
}
