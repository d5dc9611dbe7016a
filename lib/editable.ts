import { hash } from "node:crypto";
import { message, type Message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { type IfMatch, StaleWrite } from "@/lib/model/etag";

/** A field's name for people, with a way to show its value where that is a secret or a code. */
type Field<State> = Message | { label: Message; show: (state: State) => unknown };

export interface Editable<State> {
  etag(state: State): string;
  /** Call it in the transaction that writes, once the thing is locked and read. */
  requireUnchanged(state: State, ifMatch: IfMatch): void;
}

const digest = (value: unknown): string =>
  hash("sha256", JSON.stringify(value ?? null), "base64url").slice(0, 6);

/**
 * Says which fields of a thing a write depends on. Its ETag is a digest of its id and then one of each field,
 * so a refusal can tell what has changed without any version being stored.
 */
export function editable<State extends object>(
  nameOf: (state: State) => Message,
  fields: { [Name in keyof State & string]?: Field<State> },
): Editable<State> {
  const watched = Object.entries(fields) as [keyof State & string, Field<State>][];
  const digests = (state: State): string[] => [
    digest("id" in state && state.id),
    ...watched.map(([name]) => digest(state[name])),
  ];
  const etag = (state: State): string => `"${digests(state).join(".")}"`;

  function requireUnchanged(state: State, ifMatch: IfMatch): void {
    if (!ifMatch || ifMatch.includes("*")) return;
    const [id, ...now] = digests(state);
    // A proxy that compresses a reply marks its ETag as weak.
    const [, ...seen] =
      ifMatch.map((given) => given.replace(/^W\/|"/g, "").split(".")).find(([of]) => of === id) ?? [];
    if (seen.join() === now.join()) return;

    const changes = watched
      .filter((_, place) => seen.length === now.length && seen[place] !== now[place])
      .map(([name, field]) =>
        typeof field === "object" && "show" in field
          ? { field: name, label: say(field.label), value: field.show(state) ?? null }
          : { field: name, label: say(field), value: state[name] ?? null },
      );
    const subject = nameOf(state);
    const words =
      changes.length > 0
        ? message("model.stale.inFields", { subject, fields: changes.map(({ label }) => label) })
        : message("model.stale.whole", { subject });
    throw new StaleWrite(words, etag(state), changes);
  }

  return { etag, requireUnchanged };
}
