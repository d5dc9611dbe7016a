import { recordAudit } from "@/lib/audit/record-audit";
import { db, type Models, type Prisma, query, type Rows, transaction, type Transaction } from "@/lib/db";
import { editable } from "@/lib/editable";
import { log } from "@/lib/log";
import { message } from "@/lib/messages/message";
import type { IssuedToken, TokenView } from "@/lib/model/account/account";
import { type Actor, authorise, signedInId } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { List } from "@/lib/model/paging";
import { fingerprint, randomSecret } from "@/lib/secrets";
import { findActor } from "./sign-in/find-actor";
import { lockUser, getUser } from "./users";

/** Lets secret scanners recognise a leaked token. */
const PREFIX = "hm_";
const MOST_TOKENS = 100;
const NOTE_USE_EVERY_MS = 10 * 60_000;

const WITH_OWNER = { user: { select: { email: true } } } satisfies Prisma.ApiTokenInclude;
type OwnedToken = Prisma.ApiTokenGetPayload<{ include: typeof WITH_OWNER }>;

const EDITABLE = editable<Rows.ApiToken>(({ name }) => message("accounts.token.subject", { name }), {
  name: message("accounts.fields.name"),
});

const lastNoted = new Map<string, number>();

export async function createToken(
  actor: Actor,
  { userId, name }: { userId: string; name: string },
): Promise<IssuedToken> {
  authorise(actor, userId === actor.userId ? "account.use" : "people.manage");
  const token = PREFIX + randomSecret();
  return transaction(async (tx) => {
    const { email, status } = await lockUser(tx, userId);
    if (status === "disabled") throw new AppError("conflict", message("accounts.isDisabled", { email }));
    if ((await tx.apiToken.count({ where: { userId } })) >= MOST_TOKENS) {
      throw new AppError("conflict", message("accounts.token.tooMany", { most: MOST_TOKENS }));
    }
    const row = await tx.apiToken.create({ data: { userId, name, hash: fingerprint(token) } });
    const summary = message("accounts.audit.tokenCreated", { name, email });
    await recordAudit(tx, actor, { action: "token.create", subjectId: row.id, summary });
    return { ...viewOf(row), token };
  });
}

export async function listOwnTokens(actor: Actor): Promise<List<TokenView>> {
  return readTokens(signedInId(actor));
}

export async function listTokens(actor: Actor, user: { id: string }): Promise<List<TokenView>> {
  return readTokens((await getUser(actor, user)).id);
}

export async function readTokens(userId: string): Promise<List<TokenView>> {
  const rows = await db.apiToken.findMany({ where: { userId }, orderBy: { id: "desc" } });
  return { items: rows.map(viewOf), total: rows.length };
}

export async function readToken(actor: Actor, { id }: { id: string }): Promise<TokenView> {
  return viewOf(await findToken(db, actor, id));
}

export function revokeToken(actor: Actor, { id }: { id: string }, ifMatch?: IfMatch): Promise<void> {
  return transaction(async (tx) => {
    const token = await findToken(tx, actor, id);
    EDITABLE.requireUnchanged(token, ifMatch);
    await revoke(tx, actor, token);
  });
}

export async function revokeAllTokens(tx: Transaction, actor: Actor, userId: string): Promise<void> {
  const tokens = await tx.apiToken.findMany({ where: { userId }, include: WITH_OWNER });
  for (const token of tokens) await revoke(tx, actor, token);
}

/** People reach their own tokens, and administrators anyone's. */
async function findToken(models: Models, actor: Actor, id: string): Promise<OwnedToken> {
  const owned = can(actor, "people.manage") ? {} : { userId: signedInId(actor) };
  const token = await models.apiToken.findFirst({ where: { id, ...owned }, include: WITH_OWNER });
  if (!token) throw new AppError("not_found", message("accounts.token.notFound"));
  return token;
}

/** Of two who revoke a token at once, only the one who deleted its row is logged. */
async function revoke(tx: Transaction, actor: Actor, { id, name, user }: OwnedToken): Promise<void> {
  if ((await tx.apiToken.deleteMany({ where: { id } })).count === 0) return;
  const summary = message("accounts.audit.tokenRevoked", { name, email: user.email });
  await recordAudit(tx, actor, { action: "token.revoke", subjectId: id, summary });
}

export async function actorOfToken(token: string): Promise<Actor | undefined> {
  const hash = fingerprint(token);
  const actor = await findActor(query.selectFrom("ApiToken").select("userId").where("hash", "=", hash));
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

function viewOf(token: Rows.ApiToken): TokenView {
  return {
    id: token.id,
    name: token.name,
    createdAt: token.createdAt.toISOString(),
    lastUsedAt: token.lastUsedAt?.toISOString() ?? null,
    etag: EDITABLE.etag(token),
  };
}
