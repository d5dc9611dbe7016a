import { beforeAll, expect, it } from "vitest";
import { routes } from "@/lib/api/routes";
import { dialect } from "@/lib/db";
import { api } from "../support/api";
import { useDatabase } from "../support/database";
import { accessCases, lineFor } from "./cases";
import { createWorld, type World } from "./table";

/** Writes that depend on nothing which their author has read. */
const EDIT_NOTHING = {
  "make something new": [
    "POST /datasets",
    "POST /organisations",
    "POST /repositories",
    "POST /repositories/import",
    "POST /setup",
    "POST /tokens",
    "POST /uploads",
    "POST /users",
    "POST /webhooks",
  ],
  "only try something": [
    "POST /discovery/detect",
    "POST /discovery/preview",
    "POST /mail/test",
    "POST /webhooks/{id}/test",
  ],
  "make or use a link that works once": ["POST /password/forgotten", "POST /password/choose"],
};

useDatabase();

let world: World;
beforeAll(async () => void (world = await createWorld()));

const named = routes.map((route) => ({ ...route, name: `${route.method} ${route.path}` }));

const everyRow = () =>
  dialect().snapshot(async (sql) => {
    const rows: Record<string, unknown> = {};
    // Using a token notes the time.
    for (const { name, key } of await sql.tables())
      rows[name] = await sql.all(
        `SELECT ${name === "ApiToken" ? `"id"` : "*"} FROM "${name}" ORDER BY "${key.join('", "')}"`,
      );
    return rows;
  });

it("every write either heeds If-Match or is known to edit nothing", () => {
  const heedless = named.filter(({ method, edits }) => method !== "GET" && !edits);
  expect(heedless.map(({ name }) => name).sort()).toEqual(Object.values(EDIT_NOTHING).flat().sort());
});

it.each(named.filter(({ edits }) => edits).map(({ name }) => name))(
  "%s refuses a stale write and changes nothing, then takes it with the ETag that the refusal gave",
  async (name) => {
    const { prepare, expect: statuses } = new Map(accessCases).get(name)!;
    const attempt = (await prepare?.(world)) ?? {};
    const write = (etag: string) =>
      api(world.admin, lineFor(name, attempt), attempt.body, { ...attempt.headers, "if-match": etag });

    const before = await everyRow();
    const refusal = await write('"stale"');
    expect(refusal.body, refusal.text).toMatchObject({ status: 412, code: "stale" });
    expect(await everyRow()).toEqual(before);

    const retry = await write(refusal.headers.get("etag")!);
    expect(retry.status, retry.text).toBe(statuses[3]);
  },
);
