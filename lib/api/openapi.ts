import { STATUS_CODES } from "node:http";
import { config } from "@/lib/config";
import { rolesThatGrant } from "@/lib/model/account/permissions";
import manifest from "@/package.json";
import { type JsonSchema, jsonSchemaOf, propertiesOf } from "./json-schema";
import { parameterName } from "./match-route";
import { Problem, PROBLEM_TYPE } from "./problem";
import type { Route } from "./route";
import { sessionCookieName } from "./session-cookie";
import { API_ROOT } from "./v1";

export type Content = Record<string, { schema?: JsonSchema }>;

export interface Operation {
  operationId: string;
  summary: string;
  description: string;
  security: Record<string, []>[];
  parameters: {
    name: string;
    in: "path" | "query" | "header";
    required: boolean;
    description?: string;
    schema: JsonSchema;
  }[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, { description: string; content?: Content }>;
}

const SIGNED_IN: Operation["security"] = [{ token: [] }, { session: [] }];

const IF_MATCH: Operation["parameters"][number] = {
  name: "If-Match",
  in: "header",
  required: false,
  description: "The ETag that you read. If that has changed since, the answer is 412 and nothing is done",
  schema: { type: "string" },
};

export function openApiDocument(groups: Record<string, Route[]>): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [tag, routes] of Object.entries(groups)) {
    for (const route of routes)
      (paths[route.path] ??= {})[route.method.toLowerCase()] = { tags: [tag], ...operationOf(route) };
  }
  const schemas = { Problem: jsonSchemaOf(Problem, "output") };
  return {
    openapi: "3.1.0",
    info: {
      title: "Harvest Manager API",
      version: manifest.version,
      description: manifest.description,
      license: { name: manifest.license, identifier: manifest.license },
    },
    servers: [{ url: config().HARVEST_PUBLIC_URL + API_ROOT }],
    tags: Object.keys(groups).map((name) => ({ name })),
    paths: hoistDefinitions(paths, schemas),
    components: {
      schemas,
      securitySchemes: {
        token: { type: "http", scheme: "bearer" },
        session: { type: "apiKey", in: "cookie", name: sessionCookieName() },
      },
    },
  };
}

export function operationOf(route: Route): Operation {
  const input = jsonSchemaOf(route.input, "input");
  const inPath = route.path.split("/").flatMap((segment) => parameterName(segment) ?? []);
  const takesJson = !route.rawBody && route.method !== "GET" && route.method !== "DELETE";
  const parameters = propertiesOf(input)
    .filter(([name]) => !takesJson || inPath.includes(name))
    .map(([name, { description, ...schema }]) => ({
      name,
      in: inPath.includes(name) ? ("path" as const) : ("query" as const),
      required: inPath.includes(name) || (input.required?.includes(name) ?? false),
      description,
      schema,
    }));

  return {
    operationId: operationId(route),
    summary: route.summary,
    description: `Who may call it: ${audienceOf(route)}.`,
    security: route.access === "public" ? [{}, ...SIGNED_IN] : SIGNED_IN,
    parameters: route.edits ? [...parameters, IF_MATCH] : parameters,
    requestBody: takesJson ? jsonBody(input, inPath) : rawBody(route),
    responses: {
      ...success(route),
      default: {
        description: "A refusal or failure",
        content: { [PROBLEM_TYPE]: { schema: { $ref: "#/components/schemas/Problem" } } },
      },
    },
  };
}

function audienceOf({ access }: Route): string {
  if (access === "public") return "anyone";
  const roles = new Set([...rolesThatGrant(access, "asMember"), ...rolesThatGrant(access, "everywhere")]);
  return new Intl.ListFormat("en").format(
    [...roles].map((role) => `${role.replace("admin", "administrator")}s`),
  );
}

/** "POST /repositories/{id}/jobs" becomes "postRepositoriesByIdJobs". */
function operationId({ method, path }: Route): string {
  const words = path.replaceAll("{", "by-").match(/[a-z\d]+/gi) ?? [];
  return method.toLowerCase() + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

function jsonBody(input: JsonSchema, inPath: string[]): Operation["requestBody"] {
  if (!input.properties) return { required: true, content: { "application/json": { schema: input } } };
  const fields = propertiesOf(input).filter(([name]) => !inPath.includes(name));
  if (fields.length === 0) return undefined;
  const required = input.required?.filter((name) => !inPath.includes(name)) ?? [];
  const schema = { ...input, properties: Object.fromEntries(fields), required };
  return { required: required.length > 0, content: { "application/json": { schema } } };
}

function rawBody({ rawBody }: Route): Operation["requestBody"] {
  return rawBody ? { required: true, content: { [rawBody]: {} } } : undefined;
}

function success({ output, status = 200 }: Route): Operation["responses"] {
  if (output === undefined) return { 204: { description: "No Content" } };
  const content =
    typeof output === "string"
      ? { [output]: {} }
      : { "application/json": { schema: jsonSchemaOf(output, "output") } };
  return { [status]: { description: STATUS_CODES[status] ?? "", content } };
}

/** Zod puts a recursive schema's parts under its own `$defs`, but in OpenAPI "#" is the whole document. */
function hoistDefinitions(value: unknown, schemas: Record<string, unknown>, prefix = ""): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => hoistDefinitions(item, schemas, prefix));

  const { $defs, ...rest } = value as JsonSchema;
  if ($defs) {
    prefix = `Part${Object.keys(schemas).length}`;
    for (const [name, part] of Object.entries($defs))
      schemas[prefix + name] = hoistDefinitions(part, schemas, prefix);
  }
  if (rest.$ref) rest.$ref = rest.$ref.replace("#/$defs/", `#/components/schemas/${prefix}`);
  return Object.fromEntries(
    Object.entries(rest).map(([key, item]) => [key, hoistDefinitions(item, schemas, prefix)]),
  );
}
