import { encode } from "next-auth/jwt";
import { startSession } from "@/lib/accounts/sign-in/sessions";
import { cookieKey, sessionCookieName } from "@/lib/api/session-cookie";

/** The Cookie header of a browser in which this user has signed in. */
export async function sessionCookie(userId: string) {
  const sealed = await encode({ token: { sub: await startSession(userId) }, secret: cookieKey() });
  return { cookie: `theme=dark; ${sessionCookieName()}=${sealed}` };
}
