import { beforeAll, describe, expect, it } from "vitest";
import { routes } from "@/lib/api/routes";
import { api } from "../support/api";
import { useDatabase } from "../support/database";
import { type AccessTable, type Attempt, createWorld, ROLES, type World } from "./table";

const areas = import.meta.glob<{ default?: AccessTable }>(["./*.ts", "!./*.test.ts"], { eager: true });
const cases = Object.values(areas).flatMap((area) => Object.entries(area.default ?? {}));

useDatabase();

let world: World;
beforeAll(async () => {
  world = await createWorld();
});

function lineFor(name: string, { params = {}, query }: Attempt) {
  const line = name.replace(/\{(\w+)\}/g, (_, parameter) => encodeURIComponent(params[parameter] ?? "none"));
  return `${line}?${new URLSearchParams(query)}`;
}

it("has exactly one case for each route", () => {
  expect(cases.map(([name]) => name).sort()).toEqual(
    routes.map(({ method, path }) => `${method} ${path}`).sort(),
  );
});

describe.each(cases)("%s", (name, { expect: statuses, prepare }) => {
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
