import { z } from "zod";
import { ADMINISTRATORS } from "@/lib/accounts/choose-organisation";
import { query } from "@/lib/db";
import type { JsonObject } from "@/lib/harvesters/shared/loose-json";
import { redactUrl } from "@/lib/http/url-secrets";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { type Actor, authorise } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import { NewRepository } from "@/lib/model/repository/repository";
import { cleanText, truncate } from "@/lib/model/text/clean-text";
import { registerOnce } from "../change/create-repository";
import { checkOptions } from "../check-options";
import { findCopies } from "../copies";
import { readAddress } from "../read-address";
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
  authorise(actor, "repository.define");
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
    if (options.dryRun) {
      const repositoryId = await findRegistered(input, organisation);
      return { ...found, outcome: repositoryId ? "existing" : "ready", repositoryId };
    }

    const { created, repository: registered } = await registerOnce(actor, { ...input, organisation });
    return { ...found, outcome: created ? "registered" : "existing", repositoryId: registered.id };
  } catch (error) {
    if (error instanceof AppError) return { name, outcome: "refused", error: error.message, notes: [] };
    if (!(error instanceof z.ZodError)) throw error;
    const [issue] = error.issues;
    return {
      name,
      outcome: "refused",
      error: say(
        message("repositories.moveIn.checkField", {
          field: issue?.path.join(".") ?? "",
          problem: issue?.message ?? "",
        }),
      ),
      notes: [],
    };
  }
}

async function findRegistered(
  input: NewRepository,
  organisation = ADMINISTRATORS,
): Promise<string | undefined> {
  const { protocol = "" } = input;
  const options = JSON.stringify(await checkOptions(protocol, input.options ?? {}));
  const copies = await findCopies(query, { url: readAddress(input.url).url, protocol, options });
  return copies.find(({ organisationName }) => organisationName.toLowerCase() === organisation.toLowerCase())
    ?.id;
}
