import { expect, it } from "vitest";
import { cliJson, runCli } from "@/test/support/cli";

it("adds a user, gives them a token, and manages both", async () => {
  const add = [
    "user",
    "add",
    "Ana@Example.org",
    "--role",
    "publisher",
    "--organisation",
    "Rivers",
    "--password-stdin",
  ];
  expect(await runCli(add, {}, "short\n")).toMatchObject({
    code: 1,
    stderr: "Check password: Use at least 8 characters.\n",
  });
  expect(await cliJson(add, {}, "a long password\r\n")).toMatchObject([
    { email: "ana@example.org", organisations: [{ name: "Rivers" }] },
  ]);

  const [{ id, token }] = await cliJson(["token", "create", "ana@example.org"]);
  expect(token).toMatch(/^hm_[\w-]{43}$/);
  await cliJson(["token", "revoke", id]);
  expect(await cliJson(["token", "list", "ana@example.org"])).toEqual([]);

  await cliJson(["user", "edit", "ana@example.org", "--role", "admin", "--organisation", "Roads"]);
  expect(await cliJson(["user", "list"])).toMatchObject([
    { role: "admin", organisations: [{ name: "Roads" }] },
  ]);
  expect((await runCli(["user", "disable", "ana@example.org"])).stderr).toContain("last administrator");
  expect((await runCli(["user", "reset", "ana@example.org"])).stdout).toMatch(
    /^http\S+\/set-password\?token=\S+\n$/,
  );
});

it("creates no organisation for a user who does not exist", async () => {
  const { stderr } = await runCli(["user", "edit", "nobody@example.org", "--organisation", "Stray"]);
  expect(stderr).toContain("nobody@example.org");
  expect((await runCli(["repository", "transfer", "any", "Stray"])).stderr).toBe(
    "There is no organisation named Stray.\n",
  );
});
