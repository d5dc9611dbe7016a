import { randomUUID } from "node:crypto";
import { insertUser } from "@/lib/accounts/add-user";
import { actorOfToken, createToken } from "@/lib/accounts/tokens";
import { routes } from "@/lib/api/routes";
import { serveV1 } from "@/lib/api/v1";
import { transaction } from "@/lib/db";
import { type Actor, COMMAND_LINE } from "@/lib/model/account/actor";
import type { Role } from "@/lib/model/account/permissions";
import { checkingReplies } from "./check-replies";

const dispatch = serveV1(routes.map(checkingReplies));

export interface Caller {
  id: string;
  email: string;
  token: string;
  actor: Actor;
  /** Their first organisation; empty for an administrator with none. */
  organisationId: string;
}

/** A user with an API token and no password. A publisher joins `organisationId`, or gets a new organisation. */
export async function createCaller(role: Role, organisationId?: string): Promise<Caller> {
  const email = `${role}-${randomUUID().slice(0, 8)}@example.org`;
  const organisationIds = organisationId ? [organisationId] : [];
  const { id } = await transaction((tx) => insertUser(tx, COMMAND_LINE, { email, role, organisationIds }));
  const { token } = await createToken(COMMAND_LINE, { userId: id, name: "Test" });
  const actor = (await actorOfToken(token))!;
  return { id, email, token, actor, organisationId: actor.memberships[0]?.organisationId ?? "" };
}

/**
 * Calls the API through the real dispatcher: `api(admin, "POST /repositories", { url })`. Null is a visitor.
 * A string or bytes go as they are, and any other body as JSON.
 */
export async function api(
  caller: { token: string } | null,
  line: string,
  body?: unknown,
  headers: Record<string, string> = {},
) {
  const [, method, path] = /^(\S+) (.*)$/s.exec(line)!;
  const isRaw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
  const response = await dispatch(
    new Request(`http://127.0.0.1:3000/api/v1${path}`, {
      method,
      headers: { ...(caller && { authorization: `Bearer ${caller.token}` }), ...headers },
      body: isRaw ? (body as BodyInit | undefined) : JSON.stringify(body),
    }),
  );
  const text = await response.text();
  const isJson = text !== "" && /[/+]json/.test(response.headers.get("content-type") ?? "");
  return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : text };
}
