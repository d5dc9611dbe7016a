/** A failed sign-in travels in a URL, so it goes as a code: no link can put its own words on the page. */
const SIGN_IN_PROBLEMS = [
  "mismatch",
  "throttled",
  "disabled",
  "no-email",
  "unverified",
  "linked-elsewhere",
  "provider",
  "unknown",
] as const;
export type SignInProblem = (typeof SIGN_IN_PROBLEMS)[number];

/** Takes our own codes and next-auth's. */
export function signInProblemOf(code: string): SignInProblem {
  const ours = SIGN_IN_PROBLEMS.find((problem) => problem === code);
  return ours ?? (/^(OAuth|Callback|oidc)/.test(code) ? "provider" : "unknown");
}

/** Where to go after signing in: a path on this portal, whatever was asked for. */
export function pathAfterSignIn(asked: unknown): string {
  const base = "http://portal.invalid";
  const url = typeof asked === "string" && URL.canParse(asked, base) ? new URL(asked, base) : undefined;
  const isLocal = url?.origin === base && !url.pathname.startsWith("//") && url.pathname !== "/login";
  return isLocal ? url.pathname + url.search : "/repositories";
}
