import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import type { Definition } from "@/lib/model/repository/files";
import type { OwnedRepository } from "../editable-repository";

const keyOf = (organisation: string, ...parts: string[]): string =>
  JSON.stringify([organisation.toLowerCase(), ...parts]);

/** From the surest matchKey to the weakest. Each is tried for all definitions before the next. */
const MATCH_KEYS: ((one: Pick<Definition, "organisation" | "name" | "url" | "protocol">) => string)[] = [
  ({ organisation, name, url, protocol }) => keyOf(organisation, name, url, protocol),
  ({ organisation, name }) => keyOf(organisation, name),
];

/** The repository that each definition stands for, if there is one. None is given to two definitions. */
export function matchDefinitions(
  definitions: Definition[],
  registered: OwnedRepository[],
): (OwnedRepository | undefined)[] {
  const unclaimed = new Map(registered.map((row) => [row.id, row]));
  const claim = (id: string | undefined): OwnedRepository | undefined => {
    const row = unclaimed.get(id ?? "");
    if (row) unclaimed.delete(row.id);
    return row;
  };

  refuseRepeatedIds(definitions);
  const matches = definitions.map(({ id }) => claim(id));
  for (const matchKey of MATCH_KEYS) {
    const candidates = new Map<string, string[]>();
    for (const row of unclaimed.values()) {
      if (row.deletedAt) continue;
      const key = matchKey({ ...row, organisation: row.organisation.name });
      if (!candidates.get(key)?.push(row.id)) candidates.set(key, [row.id]);
    }
    for (const [index, definition] of definitions.entries()) {
      matches[index] ??= claim(candidates.get(matchKey(definition))?.shift());
    }
  }
  return matches;
}

function refuseRepeatedIds(definitions: Definition[]): void {
  const seen = new Set<string>();
  for (const { id, name } of definitions) {
    if (id === undefined) continue;
    if (seen.has(id)) throw new AppError("invalid", message("repositories.definitions.repeatedId", { name }));
    seen.add(id);
  }
}
