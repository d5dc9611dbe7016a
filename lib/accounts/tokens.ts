import { recordAudit } from "@/lib/audit/record-audit";
import { db, type Rows, transaction } from "@/lib/db";
import { log } from "@/lib/log";
import type { IssuedToken, TokenView } from "@/lib/model/accounts";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { List } from "@/lib/model/paging";
import { findActor } from "./find-actor";
import { fingerprint, randomSecret } from "./random-secret";
import { signedInId } from "./signed-in-id";
import { readUser } from "./users";

/** Lets secret scanners recognise a leaked token. */
const PREFIX = "hm_";
const MOST_TOKENS = 100;
const NOTE_USE_EVERY_MS = 10 * 60_000;

const lastNoted = new Map<string, number>();

export function createToken(
  actor: Actor,
  { userId, name }: { userId: string; name: string },
): Promise<IssuedToken> {
  const token = PREFIX + randomSecret();
  return transaction(async (tx) => {
    const { email, status } = await readUser(userId, tx);
    if (status === "disabled") throw new AppError("conflict", `${email} is disabled.`);
    if ((await tx.apiToken.count({ where: { userId } })) >= MOST_TOKENS) {
      throw new AppError("conflict", `An account can have at most ${MOST_TOKENS} tokens; revoke one first.`);
    }
    const row = await tx.apiToken.create({ data: { userId, name, hash: fingerprint(token) } });
    const summary = `Created the API token “${name}” for ${email}`;
    await recordAudit(tx, actor, { action: "token.create", subjectId: row.id, summary });
    return { ...viewOf(row), token };
  });
}

export async function listTokens(userId: string): Promise<List<TokenView>> {
  const rows = await db.apiToken.findMany({ where: { userId }, orderBy: { id: "desc" } });
  return { items: rows.map(viewOf), total: rows.length };
}

/** People revoke their own tokens, and administrators anyone's. */
export function revokeToken(actor: Actor, { id }: { id: string }): Promise<void> {
  const owned = actor.role === "admin" ? {} : { userId: signedInId(actor) };
  return transaction(async (tx) => {
    const token = await tx.apiToken.findFirst({ where: { id, ...owned }, include: { user: true } });
    if (!token) throw new AppError("not_found", "That token does not exist.");
    await tx.apiToken.deleteMany({ where: { id } });
    const summary = `Revoked the API token “${token.name}” of ${token.user.email}`;
    await recordAudit(tx, actor, { action: "token.revoke", subjectId: id, summary });
  });
}

export async function actorOfToken(token: string): Promise<Actor | undefined> {
  const hash = fingerprint(token);
  const actor = await findActor(`SELECT "userId" FROM "ApiToken" WHERE "hash" = ?`, [hash]);
  if (actor) noteUse(hash);
  return actor;
}

/** Seldom, and not awaited: a read must never wait for the write lock. */
function noteUse(hash: string): void {
  if (Date.now() - (lastNoted.get(hash) ?? 0) < NOTE_USE_EVERY_MS) return;
  lastNoted.set(hash, Date.now());
  db.apiToken
    .updateMany({ where: { hash }, data: { lastUsedAt: new Date() } })
    .catch((error: unknown) => log().warn({ err: error }, "Could not note a token's use"));
}

function viewOf({ id, name, createdAt, lastUsedAt }: Rows.ApiToken): TokenView {
  return { id, name, createdAt: createdAt.toISOString(), lastUsedAt: lastUsedAt?.toISOString() ?? null };
}
