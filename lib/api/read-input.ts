import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { jsonSchemaOf, propertiesOf } from "./json-schema";
import type { Match } from "./match-route";
import { readJsonObject, storable } from "./read-body";
import type { Route } from "./route";

type Fields = Record<string, unknown>;

const listFields = new WeakMap<Route, Set<string>>();

/** The query string, then the JSON body, then the path, validated as one object. */
export async function readInput(request: Request, url: URL, { route, parameters }: Match): Promise<unknown> {
  const body = route.rawBody || route.method === "GET" ? {} : await readJsonObject(request);
  const fields = {
    ...(storable(queryFields(url, route)) as Fields),
    ...body,
    ...(storable(parameters) as Fields),
  };
  return route.input.parse(fields, {
    error: (issue) => (issue.input === undefined ? say(message("api.required")) : undefined),
  });
}

/** A repeated name is a list, and so is a single one where the route wants a list. An empty value is no value. */
function queryFields(url: URL, route: Route): Fields {
  const filled = [...url.searchParams].filter(([, value]) => value !== "");
  return Object.fromEntries(
    valuesByName(filled).map(([name, all]) => [
      name,
      all.length > 1 || wantsList(route, name) ? all : all[0],
    ]),
  );
}

export function valuesByName(pairs: Iterable<[string, string]>): [name: string, values: string[]][] {
  const values = new Map<string, string[]>();
  for (const [name, value] of pairs) if (!values.get(name)?.push(value)) values.set(name, [value]);
  return [...values];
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
