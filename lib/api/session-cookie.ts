import { decode } from "next-auth/jwt";
import { derivedKey } from "@/lib/secrets";
import { isHttps } from "./security-headers";

/** The prefix stops a neighbouring subdomain from planting a session of its own. */
export function sessionCookieName(): string {
  return isHttps() ? "__Host-harvest.session" : "harvest.session";
}

export function cookieKey(): string {
  return derivedKey("sessions").toString("base64url");
}

/** The session's secret, from the cookie that next-auth sealed. A forged or expired one counts as none. */
export async function sessionSecret(headers: Headers): Promise<string | undefined> {
  const start = `${sessionCookieName()}=`;
  const cookie = headers
    .get("cookie")
    ?.split(/;\s*/)
    .find((pair) => pair.startsWith(start));
  if (!cookie) return undefined;
  const claims = await decode({ token: cookie.slice(start.length), secret: cookieKey() }).catch(() => null);
  return claims?.sub;
}
