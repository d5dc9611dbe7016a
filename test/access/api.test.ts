import { beforeAll, describe, expect, it } from "vitest";
import { routes } from "@/lib/api/routes";
import { api } from "../support/api";
import { useDatabase } from "../support/database";
import { accessCases, lineFor } from "./cases";
import { createWorld, ROLES, type World } from "./table";

useDatabase();

let world: World;
beforeAll(async () => {
  world = await createWorld();
});

it("has exactly one case for each route", () => {
  expect(accessCases.map(([name]) => name).sort()).toEqual(
    routes.map(({ method, path }) => `${method} ${path}`).sort(),
  );
});

describe.each(accessCases)("%s", (name, { expect: statuses, prepare }) => {
  it.each(ROLES.map((role, index) => [role, statuses[index]] as const))(
    "answers the %s with %i",
    async (role, status) => {
      const attempt = (await prepare?.(world)) ?? {};
      const reply = await api(
        role === "visitor" ? null : world[role],
        lineFor(name, attempt),
        attempt.body,
        attempt.headers,
      );

      expect(reply.status, reply.text).toBe(status);
      if (!attempt.secret) return;
      if (role === "owner") expect(reply.text).toContain(attempt.secret);
      else if (role !== "admin") expect(reply.text).not.toContain(attempt.secret);
    },
  );
});
