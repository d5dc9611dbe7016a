import { afterEach, expect, it } from "vitest";
import { config, configure } from "@/lib/config";
import { db } from "@/lib/db";
import { encrypt } from "@/lib/secrets";
import { writeValue } from "@/lib/site/stored-value";
import { api, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";

useDatabase();
afterEach(() => configure({ HARVEST_OIDC_ISSUER: undefined, HARVEST_OIDC_CLIENT_ID: undefined }));

it.each([
  ["http://user:password@hooks.test/", 400],
  ["http://hooks.test/?token=abc", 400],
  ["http://hooks.test/", 201],
  ["https://user:password@hooks.test/", 201],
  ["http://user:password@127.0.0.1/", 201],
])("adding a webhook to %s answers %i", async (url, status) => {
  expect((await api(await createCaller("admin"), "POST /webhooks", { url, kinds: ["digest"] })).status).toBe(
    status,
  );
});

it("does not call such a webhook that was stored earlier", async () => {
  const sealed = encrypt(JSON.stringify({ url: "http://user:password@hooks.test/", secret: "whsec_AAAA" }));
  await writeValue(db, "webhooks", [{ id: "old", origin: "http://hooks.test", kinds: ["digest"], sealed }]);
  expect((await api(await createCaller("admin"), "POST /webhooks/old/test")).body.detail).toContain(
    "https://",
  );
});

it("refuses an identity provider that would get the client secret unencrypted", () => {
  const using = (HARVEST_OIDC_ISSUER: string) => () => {
    configure({
      HARVEST_OIDC_ISSUER,
      HARVEST_OIDC_CLIENT_ID: "portal",
      HARVEST_OIDC_CLIENT_SECRET: "secret",
    });
    return config();
  };
  expect(using("http://login.test")).toThrow(/HARVEST_OIDC_ISSUER must start with https/);
  expect(using("not an address")).toThrow(/HARVEST_OIDC_ISSUER must be a URL/);
  expect(using("https://login.test")).not.toThrow();
  expect(using("http://localhost:8080")).not.toThrow();
});
