import { signInProblemOf } from "@/lib/model/account/sign-in-problems";
import { Problem } from "./problems";

/** Posts one of next-auth's forms and returns where it would send the browser. */
async function submit(action: string, fields: Record<string, string> = {}): Promise<URL> {
  try {
    const { csrfToken } = (await (await fetch("/api/auth/csrf")).json()) as { csrfToken: string };
    const body = new URLSearchParams({ ...fields, csrfToken, json: "true" });
    const { url } = (await (await fetch(`/api/auth/${action}`, { method: "POST", body })).json()) as {
      url: string;
    };
    return new URL(url);
  } catch {
    throw new Problem("unreachable");
  }
}

/** Stays on the host that the browser used, and loads the next page afresh so that nothing cached is kept. */
export async function signInWithPassword(email: string, password: string, next: string): Promise<void> {
  const { searchParams, pathname } = await submit("callback/credentials", {
    email,
    password,
    callbackUrl: "/",
  });
  if (pathname !== "/") throw new Problem(signInProblemOf(searchParams.get("error") ?? ""));
  window.location.assign(next);
}

export async function signInWithProvider(next: string): Promise<void> {
  window.location.assign(await submit("signin/oidc", { callbackUrl: next }));
}

export async function signOut(): Promise<void> {
  const { searchParams } = await submit("signout", { callbackUrl: "/" });
  if (searchParams.has("csrf")) throw new Problem("signOut");
  window.location.assign("/");
}
