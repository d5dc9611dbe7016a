import { unescape } from "node:querystring";
import type { Credentials } from "../model/repository/credentials";
import { withoutParameters } from "./query";

const SECRET_NAME =
  /^(?:x[-_])?(?:(?:api|app|access|auth|client|private|secret|subscription|user)[-_]?)?(?:key|token|secret)$|^(?:auth|authorization|jwt|pass|passwd|password|pwd|sig|signature)$/i;

/** Lifts `user:password@` and key-like query parameters out of a pasted URL, to be stored encrypted. */
export function splitSecrets(pasted: string | URL): { url: string; credentials: Credentials[] } {
  const original = new URL(pasted);
  const secrets = [...original.searchParams].filter(([name, value]) => value && SECRET_NAME.test(name));
  const { username, password } = original;

  const credentials: Credentials[] = [];
  if (username || password) {
    credentials.push({
      type: "basic",
      username: decodeComponent(username),
      password: decodeComponent(password),
    });
  }
  if (secrets.length > 0) credentials.push({ type: "query", parameters: Object.fromEntries(secrets) });
  if (credentials.length === 0) return { url: String(pasted), credentials };

  const url = withoutParameters(
    original,
    secrets.map(([name]) => name),
  );
  url.username = url.password = "";
  return { url: url.href, credentials };
}

/** A URL that is safe to show or log. Text that is no URL loses whatever could be a login or a query. */
export function redactUrl(url: string | URL): string {
  return URL.parse(url)?.host ? splitSecrets(url).url : String(url).replace(/[^/]*@|\?.*/gs, "");
}

export function basicAuthorization(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
}

/** Unlike `decodeURIComponent`, it lets a stray percent sign stand. */
export function decodeComponent(text: string): string {
  return unescape(text);
}
