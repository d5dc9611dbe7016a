import { findOrCreateOrganisation } from "@/lib/accounts/organisations";
import { transaction, type Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { OrganisationRef } from "@/lib/model/account/account";
import { type Actor, authorise } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { AppliedDefinitions, ApplyDefinitions, Definition } from "@/lib/model/repository/files";
import { insertRepository } from "../change/create-repository";
import { storeTransfer } from "../change/transfer-repository";
import { storeEdit } from "../change/update-repository";
import { checkOptions } from "../check-options";
import { takeRepository, takeTurn } from "../find-repository";
import { readAddress } from "../read-address";
import { definitionsOf, editableDefinitions, readRegistered } from "./export-definitions";
import { planDefinitions, type Step } from "./plan-definitions";

/**
 * Creates and updates repositories until they match the file, and deletes none. The file is applied whole or
 * not at all. A setting that a definition leaves out stays as it is.
 */
export async function applyDefinitions(
  actor: Actor,
  { repositories, dryRun }: ApplyDefinitions,
  ifMatch?: IfMatch,
): Promise<AppliedDefinitions> {
  authorise(actor, "repository.define");
  const definitions: Definition[] = [];
  for (const definition of repositories) definitions.push(await checked(definition));

  return transaction(async (tx) => {
    await takeTurn(tx);
    const registered = await readRegistered(tx, actor);
    editableDefinitions.requireUnchanged(definitionsOf(registered), ifMatch);

    const steps = await planDefinitions(definitions, registered);
    if (!dryRun) await carryOut(tx, actor, steps);
    const etag = editableDefinitions.etag(definitionsOf(await readRegistered(tx, actor)));
    return { items: steps.map(({ report }) => report), total: steps.length, etag };
  });
}

async function checked(definition: Definition): Promise<Definition> {
  try {
    const { url, credentials } = readAddress(definition.url);
    if (credentials.length > 0)
      throw new AppError("invalid", message("repositories.definitions.secretInUrl"));
    const options = await checkOptions(definition.protocol, definition.options ?? {});
    return { ...definition, url, options: definition.options && options };
  } catch (error) {
    throw error instanceof AppError
      ? new AppError(
          "invalid",
          message("repositories.definitions.faulty", { name: definition.name, problem: error.words }),
        )
      : error;
  }
}

async function carryOut(tx: Transaction, actor: Actor, steps: Step[]): Promise<void> {
  // Whoever else locks several repositories does so in the order of their ids.
  const due = steps
    .filter(({ report }) => report.outcome === "created" || report.outcome === "updated")
    .sort((a, b) => (a.row?.id ?? "").localeCompare(b.row?.id ?? ""));

  const owners = new Map<string, OrganisationRef>();
  for (const { report, row, organisation, ...edit } of due) {
    const owner = owners.get(organisation) ?? (await findOrCreateOrganisation(organisation, tx));
    owners.set(organisation, owner);
    if (row) {
      const taken = await takeRepository(tx, actor, "repository.define", row.id);
      // Undoing a run pauses a repository without taking a turn.
      await storeEdit(tx, actor, taken, { ...edit, settings: { ...edit.settings, paused: taken.paused } });
      if (owner.id !== row.organisationId)
        await storeTransfer(tx, actor, { ...taken, name: report.name }, owner);
    } else {
      report.id = (
        await insertRepository(tx, actor, { ...edit, id: report.id, organisationId: owner.id })
      ).id;
    }
  }
}
