import { beforeAll, describe, expect, it } from "vitest";
import { dkanRoutes } from "@/lib/api/dkan/routes";
import { problemFor } from "@/lib/api/problem";
import { readInput } from "@/lib/api/read-input";
import type { Route } from "@/lib/api/route";
import { routes } from "@/lib/api/routes";
import { type Actor, VISITOR } from "@/lib/model/account/actor";
import { canSomewhere } from "@/lib/model/account/permissions";
import { useDatabase } from "../support/database";
import { accessCases, lineFor } from "./cases";
import { createWorld, type World } from "./table";

// Each route's use case is called with no dispatcher before it, so whatever refuses is the use case itself.

useDatabase();

let world: World;
beforeAll(async () => {
  world = await createWorld();
});

const nameOf = ({ method, path }: Route) => `${method} ${path}`;
const guarded = (all: Route[]) =>
  all.filter(({ access }) => access !== "public").map((route) => [nameOf(route), route] as const);
const waiting = (): Actor => ({ ...world.owner.actor, role: "visitor", memberships: [] });

function outcomeOf(route: Route, actor: Actor, input: unknown, request: Request) {
  return route.run(actor, input, request).then(
    () => "allowed",
    (error) => problemFor(error).status,
  );
}

describe.each(guarded(routes))("%s", (name, route) => {
  const { expect: statuses, prepare } = new Map(accessCases).get(name)!;

  async function call(actor: Actor) {
    const attempt = (await prepare?.(world)) ?? {};
    const url = new URL(lineFor(name, attempt).split(" ")[1]!, "http://127.0.0.1:3000");
    const body = (route.rawBody ? attempt.body : JSON.stringify(attempt.body)) as string | undefined;
    const request = new Request(url, { method: route.method, body });
    const parameters = Object.fromEntries(
      Object.entries(attempt.params ?? {}).map(([key, value]) => [key, String(value)]),
    );
    return outcomeOf(route, actor, await readInput(request, url, { route, parameters }), request);
  }

  it("refuses a visitor, and someone who has no role yet", async () => {
    expect([await call(VISITOR), await call(waiting())]).toEqual([401, 403]);
  });

  it("treats publishers as the permission that its route names says", async () => {
    const [, other] = statuses;
    if (!canSomewhere(world.owner.actor, route.access))
      return expect([await call(world.other.actor), await call(world.owner.actor)]).toEqual([403, 403]);
    expect(await call(world.other.actor)).toBe(other < 400 ? "allowed" : other);
    expect(await call(world.owner.actor)).not.toBe(403);
  });
});

it.each(guarded(dkanRoutes))(
  "DKAN's %s refuses a visitor, and someone who has no role yet",
  async (_name, route) => {
    const call = (actor: Actor) =>
      outcomeOf(route, actor, { id: "any", resource_id: "any" }, new Request("http://127.0.0.1:3000/"));
    expect([await call(VISITOR), await call(waiting())]).toEqual([401, 403]);
  },
);
