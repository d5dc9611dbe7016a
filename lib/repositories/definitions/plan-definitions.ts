import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { AlreadyRegistered } from "@/lib/model/repository/already-registered";
import type { AppliedDefinition, Definition } from "@/lib/model/repository/files";
import type { RepositorySettings } from "@/lib/model/repository/repository";
import { prepareEdit } from "../change/update-repository";
import { checkScope } from "../check-options";
import { type Source, sourceKey } from "../copies";
import type { OwnedRepository } from "../editable-repository";
import { changedSettings, columnsOf, DEFAULT_SETTINGS, settingsOf, withChanges } from "../stored-settings";
import { matchDefinitions } from "./match-definitions";

/** What applying one definition will do. */
export interface Step {
  report: AppliedDefinition;
  /** The repository that it stands for, unless it is new. */
  row?: OwnedRepository;
  organisation: string;
  settings: RepositorySettings;
  credentials: string | null;
}

export async function planDefinitions(
  definitions: Definition[],
  registered: OwnedRepository[],
): Promise<Step[]> {
  const matches = matchDefinitions(definitions, registered);
  const steps = await Promise.all(definitions.map((definition, index) => plan(definition, matches[index])));
  refuseCopies(steps, registered);
  return steps;
}

async function plan(definition: Definition, row: OwnedRepository | undefined): Promise<Step> {
  const { id, name, url, protocol, organisation } = definition;
  if (!row) {
    const settings = withChanges({ ...DEFAULT_SETTINGS, name, url, protocol }, definition);
    await checkScope(settings);
    return {
      report: { id, name, outcome: "created", changed: [] },
      organisation,
      settings,
      credentials: null,
    };
  }

  const step = { row, organisation, ...(await prepareEdit(row, definition)) };
  if (row.deletedAt) return { ...step, report: { id: row.id, name, outcome: "deleted", changed: [] } };

  const changed: string[] = changedSettings(settingsOf(row), step.settings);
  if (row.organisation.name.toLowerCase() !== organisation.toLowerCase()) changed.push("organisation");
  return {
    ...step,
    report: { id: row.id, name, outcome: changed.length > 0 ? "updated" : "unchanged", changed },
  };
}

const placeOf = (organisation: string, source: Source): string =>
  sourceKey(source) + organisation.toLowerCase();

/** Judges how things will stand at the end, so two repositories may swap sources, and old copies may stay. */
function refuseCopies(steps: Step[], registered: OwnedRepository[]): void {
  const arriving = steps
    .map(({ row, organisation, settings }) => ({
      row,
      name: settings.name,
      place: placeOf(organisation, columnsOf(settings)),
    }))
    .filter(({ row, place }) => !row || (!row.deletedAt && place !== placeOf(row.organisation.name, row)));
  const leaving = new Set(arriving.map(({ row }) => row));
  const staying = new Map(
    registered
      .filter((row) => !row.deletedAt && !leaving.has(row))
      .map((row) => [placeOf(row.organisation.name, row), row]),
  );

  const arrived = new Map<string, string>();
  for (const { name, place } of arriving) {
    const existing = staying.get(place);
    if (existing) throw new AlreadyRegistered(existing, name);
    const other = arrived.get(place);
    if (other !== undefined) {
      throw new AppError("invalid", message("repositories.definitions.sameSource", { name, other }));
    }
    arrived.set(place, name);
  }
}
