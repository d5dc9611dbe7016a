import { explainSignInProblem } from "@/lib/model/sign-in-problems";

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
    throw new Error("The portal cannot be reached. Check your connection.");
  }
}

/** Stays on the host that the browser used, and loads the next page afresh so that nothing cached is kept. */
export async function signInWithPassword(email: string, password: string, next: string): Promise<void> {
  const { searchParams, pathname } = await submit("callback/credentials", {
    email,
    password,
    callbackUrl: "/",
  });
  if (pathname !== "/") throw new Error(explainSignInProblem(searchParams.get("error") ?? ""));
  window.location.assign(next);
}

export async function signInWithProvider(next: string): Promise<void> {
  window.location.assign(await submit("signin/oidc", { callbackUrl: next }));
}

export async function signOut(): Promise<void> {
  const { searchParams } = await submit("signout", { callbackUrl: "/" });
  if (searchParams.has("csrf")) throw new Error("Signing out did not work. Try again.");
  window.location.assign("/");
}
