import { AppError } from "@/lib/model/errors";
import { jsonSchemaOf, propertiesOf } from "./json-schema";
import type { Match } from "./match-route";
import { readJson, storable } from "./read-body";
import type { Route } from "./route";

type Fields = Record<string, unknown>;

const listFields = new WeakMap<Route, Set<string>>();

/** The query string, then the JSON body, then the path, validated as one object. */
export async function readInput(request: Request, url: URL, { route, parameters }: Match): Promise<unknown> {
  const body = route.rawBody || route.method === "GET" ? {} : ((await readJson(request)) ?? {});
  if (typeof body !== "object" || Array.isArray(body)) {
    throw new AppError("invalid", "The request's body must be a JSON object.");
  }
  const fields = {
    ...(storable(queryFields(url, route)) as Fields),
    ...body,
    ...(storable(parameters) as Fields),
  };
  return route.input.parse(fields, {
    error: (issue) => (issue.input === undefined ? "This is required." : undefined),
  });
}

/** A repeated name is a list, and so is a single one where the route wants a list. An empty value is no value. */
function queryFields(url: URL, route: Route): Fields {
  const values = new Map<string, string[]>();
  for (const [name, value] of url.searchParams) {
    if (value === "") continue;
    if (!values.get(name)?.push(value)) values.set(name, [value]);
  }
  return Object.fromEntries(
    [...values].map(([name, all]) => [name, all.length > 1 || wantsList(route, name) ? all : all[0]]),
  );
}

function wantsList(route: Route, name: string): boolean {
  let names = listFields.get(route);
  if (!names) {
    const lists = propertiesOf(jsonSchemaOf(route.input, "input")).filter(
      ([, field]) => field.type === "array",
    );
    listFields.set(route, (names = new Set(lists.map(([name]) => name))));
  }
  return names.has(name);
}
