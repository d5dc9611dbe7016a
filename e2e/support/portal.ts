import { randomUUID } from "node:crypto";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { cliJson } from "../../test/support/cli";
import { ADMIN } from "./accounts";

export { ADMIN };

/** Specs share one portal, so whatever they create needs a name of its own. */
export const unique = (name: string) => `${name} ${randomUUID().slice(0, 8)}`;

/** Calls /api/v1 as the administrator: `api("POST /repositories", { url })`. */
export async function api(line: string, body?: unknown) {
  const [method, path] = line.split(" ");
  const response = await fetch(`${process.env.E2E_URL}/api/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${process.env.E2E_TOKEN}`, "content-type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  const text = await response.text();
  expect(response.ok, `${line} answered ${response.status}: ${text}`).toBe(true);
  return text ? JSON.parse(text) : undefined;
}

export async function createOrganisation() {
  return (await api("POST /organisations", { name: unique("Agency") })).id;
}

export async function createPublisher(organisation = unique("Agency")) {
  const account = {
    email: `publisher-${randomUUID().slice(0, 8)}@example.org`,
    password: ADMIN.password,
    organisation,
  };
  await cliJson(
    ["user", "add", account.email, "--role", "publisher", "--organisation", organisation, "--password-stdin"],
    {},
    account.password,
  );
  return account;
}

export async function signIn(
  page: Page,
  { email, password }: { email: string; password: string } = ADMIN,
  portal = "",
) {
  await page.goto(`${portal}/login`);
  await page.getByLabel("Email", { exact: true }).fill(email);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await page.waitForURL((url) => url.pathname !== "/login");
}

/** Queues a harvest and waits for the worker to end it. */
export async function harvest(repositoryId: string, mode = "full", more = {}) {
  const { id } = await api(`POST /repositories/${repositoryId}/jobs`, { mode, ...more });
  await expect.poll(async () => (await api(`GET /jobs/${id}`)).endedAt, { intervals: [100] }).not.toBeNull();
  return api(`GET /jobs/${id}`);
}

/** Fails on any serious or critical violation, in the light theme and the dark. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.waitForFunction(() =>
      document.getAnimations().every((animation) => !(animation instanceof CSSTransition)),
    );
    const { violations } = await new AxeBuilder({ page }).analyze();
    const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(
      grave.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
      `${page.url()} in ${colorScheme}`,
    ).toEqual([]);
  }
}
