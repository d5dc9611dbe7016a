import { organisationNamed } from "@/lib/accounts/choose-organisation";
import { db, transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { List } from "@/lib/model/paging";
import type { AppliedDefinition, ApplyDefinitions, Definition } from "@/lib/model/repository-files";
import { checkOptions } from "../check-options";
import { insertRepository } from "../create-repository";
import { managedBy } from "../find-repository";
import { readAddress } from "../read-address";
import { changedSettings, DEFAULT_SETTINGS, settingsOf, withChanges } from "../stored-settings";
import { transferRepository } from "../transfer-repository";
import { updateRepository } from "../update-repository";
import { matchDefinitions, type Registered } from "./match-definitions";

/**
 * Creates and updates repositories until they match the file, and deletes none. The whole file is checked
 * before anything changes. A setting that a definition leaves out stays as it is.
 */
export async function applyDefinitions(
  actor: Actor,
  { repositories, dryRun }: ApplyDefinitions,
): Promise<List<AppliedDefinition>> {
  const definitions: Definition[] = [];
  for (const definition of repositories) definitions.push(await checked(definition));

  const registered = await db.repository.findMany({
    where: managedBy(actor),
    include: { organisation: true },
    orderBy: { id: "asc" },
  });
  const matches = matchDefinitions(definitions, registered);

  const items: AppliedDefinition[] = [];
  for (const [index, definition] of definitions.entries()) {
    const match = matches[index];
    items.push(await (match ? update(actor, definition, match, dryRun) : create(actor, definition, dryRun)));
  }
  return { items, total: items.length };
}

async function checked(definition: Definition): Promise<Definition> {
  try {
    const { url, credentials } = readAddress(definition.url);
    if (credentials.length > 0)
      throw new AppError(
        "invalid",
        "Its URL holds a password or key, which belongs in the repository's credentials.",
      );
    const options = await checkOptions(definition.protocol, definition.options ?? {});
    return { ...definition, url, options: definition.options && options };
  } catch (error) {
    throw error instanceof AppError ? new AppError("invalid", `${definition.name}: ${error.message}`) : error;
  }
}

async function create(actor: Actor, definition: Definition, dryRun: boolean): Promise<AppliedDefinition> {
  const { id, name, url, protocol } = definition;
  if (dryRun) return { id, name, outcome: "created", changed: [] };

  const settings = withChanges({ ...DEFAULT_SETTINGS, name, url, protocol }, definition);
  const organisationId = await organisationNamed(actor, definition.organisation);
  const row = await transaction((tx) =>
    insertRepository(tx, actor, { id, settings, organisationId, credentials: null }),
  );
  return { id: row.id, name, outcome: "created", changed: [] };
}

async function update(
  actor: Actor,
  definition: Definition,
  row: Registered,
  dryRun: boolean,
): Promise<AppliedDefinition> {
  const [id, name] = [row.id, definition.name];
  if (row.deletedAt) return { id, name, outcome: "deleted", changed: [] };

  const before = settingsOf(row);
  const settings = changedSettings(before, withChanges(before, definition));
  const moves = row.organisation.name.toLowerCase() !== definition.organisation.toLowerCase();
  if (!dryRun && settings.length > 0) await updateRepository(actor, { ...definition, id });
  if (!dryRun && moves)
    await transferRepository(actor, {
      id,
      organisationId: await organisationNamed(actor, definition.organisation),
    });

  const changed = moves ? [...settings, "organisation"] : settings;
  return { id, name, outcome: changed.length > 0 ? "updated" : "unchanged", changed };
}
