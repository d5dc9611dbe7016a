/** A failed sign-in travels in a URL, so it goes as a code: no link can put its own words on the page. */
const SIGN_IN_PROBLEMS = {
  mismatch: "That email address and password do not match.",
  throttled: "Too many failed attempts. Wait a quarter of an hour, or reset your password.",
  disabled: "This account is disabled. Ask an administrator.",
  "no-email": "The identity provider did not share an email address, and this portal needs one.",
  unverified:
    "The identity provider has not verified your email address. Verify it there, or use your password.",
  "linked-elsewhere": "Your email address belongs to another account here. Ask an administrator.",
  provider: "Signing in through the identity provider did not work. Try again, or ask an administrator.",
  unknown: "Signing in did not work. Try again.",
};
export type SignInProblem = keyof typeof SIGN_IN_PROBLEMS;

/** Takes our own codes and next-auth's. */
export function explainSignInProblem(code: string): string {
  if (Object.hasOwn(SIGN_IN_PROBLEMS, code)) return SIGN_IN_PROBLEMS[code as SignInProblem];
  return /^(OAuth|Callback|oidc)/.test(code) ? SIGN_IN_PROBLEMS.provider : SIGN_IN_PROBLEMS.unknown;
}

/** Where to go after signing in: a path on this portal, whatever was asked for. */
export function pathAfterSignIn(asked: unknown): string {
  const base = "http://portal.invalid";
  const url = typeof asked === "string" && URL.canParse(asked, base) ? new URL(asked, base) : undefined;
  const isLocal = url?.origin === base && !url.pathname.startsWith("//") && url.pathname !== "/login";
  return isLocal ? url.pathname + url.search : "/repositories";
}
