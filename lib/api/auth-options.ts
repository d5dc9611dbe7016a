import type { AuthOptions } from "next-auth";
import type { CredentialsConfig } from "next-auth/providers/credentials";
import { z } from "zod";
import { Claims, signInFromProvider } from "@/lib/accounts/sign-in/provider-sign-in";
import { actorOfSession, endSession, SESSION_SECONDS, startSession } from "@/lib/accounts/sign-in/sessions";
import { checkPassword } from "@/lib/accounts/sign-in/sign-in";
import { log } from "@/lib/log";
import type { SignInProblem } from "@/lib/model/account/sign-in-problems";
import { AppError, type AppErrorKind, messageOf } from "@/lib/model/errors";
import { identityProviders } from "./identity-provider";
import { storable } from "./read-body";
import { isHttps } from "./security-headers";
import { cookieKey, sessionCookieName } from "./session-cookie";

const Typed = z.object({ email: z.string().max(254), password: z.string().max(1024) });

const PROBLEM_OF: Partial<Record<AppErrorKind, SignInProblem>> = {
  unauthenticated: "mismatch",
  forbidden: "disabled",
  rate_limited: "throttled",
};

/** For one request, which came from `address`. */
export function authOptions(address: string): AuthOptions {
  let userId: string | undefined;
  return {
    secret: cookieKey(),
    providers: [passwordProvider(address), ...identityProviders()],
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/login", signOut: "/login", error: "/login" },
    cookies: {
      sessionToken: {
        name: sessionCookieName(),
        options: { httpOnly: true, sameSite: "lax", path: "/", secure: isHttps() },
      },
    },
    callbacks: {
      async signIn({ user, account, profile }) {
        const outcome =
          account?.type === "oauth"
            ? await signInFromProvider(Claims.parse(storable(profile))).catch(refuse)
            : { userId: user.id };
        if ("problem" in outcome) throw new Error(outcome.problem);
        userId = outcome.userId;
        return true;
      },
      jwt: async ({ token }) => (userId ? { sub: await startSession(userId) } : token),
      async session({ session, token }) {
        const actor = token.sub ? await actorOfSession(token.sub) : undefined;
        return { expires: session.expires, user: actor && { name: actor.name } };
      },
    },
    events: { signOut: ({ token }) => (token?.sub ? endSession(token.sub) : undefined) },
    logger: {
      // The details can hold the provider's tokens, so only the message is kept.
      error: (code, details) =>
        log().warn(
          { code, cause: messageOf("error" in details ? details.error : details) },
          "Sign-in problem",
        ),
      warn: (code) => log().warn({ code }, "Sign-in warning"),
    },
  };
}

function passwordProvider(address: string): CredentialsConfig {
  return {
    id: "credentials",
    name: "Password",
    type: "credentials",
    credentials: { email: {}, password: {} },
    async authorize(given) {
      const { data } = Typed.safeParse(storable(given));
      if (!data) throw new Error("mismatch" satisfies SignInProblem);
      return { id: await checkPassword(data.email, data.password, address).catch(refuse) };
    },
  };
}

/** next-auth puts an error's message in a URL, so it must be one of our codes and nothing more. */
function refuse(error: unknown): never {
  const problem = error instanceof AppError ? PROBLEM_OF[error.kind] : undefined;
  if (!problem) log().error({ err: error }, "A sign-in could not be checked");
  throw new Error(problem ?? "unknown");
}
