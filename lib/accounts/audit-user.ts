import { isDeepStrictEqual } from "node:util";
import { recordAudit } from "@/lib/audit/record-audit";
import type { Models } from "@/lib/db";
import { message, type Message } from "@/lib/messages/message";
import type { UserView } from "@/lib/model/account/account";
import type { Actor } from "@/lib/model/account/actor";

type Fact = string | string[] | null;

/** What the audit log keeps of a user. */
export function auditedFacts({ name, role, status, organisations }: UserView): Record<string, Fact> {
  return { name, role, status, organisations: organisations.map(({ name }) => name) };
}

/** Logs what differs between two states of a user, if anything does. */
export async function auditUserChange(
  models: Models,
  actor: Actor,
  before: UserView,
  after: UserView,
): Promise<void> {
  const was = auditedFacts(before);
  const changes = Object.entries(auditedFacts(after))
    .map(([field, to]) => [field, { from: was[field] ?? null, to }] as const)
    .filter(([, { from, to }]) => !isDeepStrictEqual(from, to));
  if (changes.length === 0) return;

  const phrases = changes.map(([field, { from, to }]) =>
    message("accounts.audit.change", { field, from: inWords(from), to: inWords(to) }),
  );
  const all = phrases.reduce((first, second) => message("accounts.audit.changes", { first, second }));
  await recordAudit(models, actor, {
    action: "user.update",
    subjectId: after.id,
    summary: message("accounts.audit.changed", { email: after.email, changes: all }),
    details: Object.fromEntries(changes),
  });
}

function inWords(fact: Fact): Message | string {
  return [fact].flat().join(", ") || message("accounts.audit.none");
}
