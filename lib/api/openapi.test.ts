import { readdirSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { z } from "zod";
import { api } from "@/test/support/api";
import { describeFields } from "./describe-fields";
import { jsonSchemaOf } from "./json-schema";
import { type Operation, openApiDocument } from "./openapi";
import { route } from "./route";
import { routes } from "./routes";

let document: { paths: Record<string, Record<string, Operation>> };
const operations = () =>
  Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ path, method, ...operation })),
  );

beforeAll(async () => {
  document = (await api(null, "GET /openapi.json")).body;
});

function brokenReferences(root: object) {
  const references = [...JSON.stringify(root).matchAll(/"\$ref":"([^"]*)"/g)].map(
    ([, reference]) => reference!,
  );
  return references.filter(
    (reference) =>
      reference === "#" ||
      !reference
        .split("/")
        .slice(1)
        .reduce((at, key) => at?.[key], root),
  );
}

it("describes every route that any file in routes/ defines, once", async () => {
  const defined = new Set(routes);
  for (const file of readdirSync(`${import.meta.dirname}/routes`).filter(
    (name) => !name.endsWith(".test.ts"),
  )) {
    const exported: unknown[] = Object.values(await import(`./routes/${file.replace(".ts", "")}.ts`));
    for (const item of exported.flat()) if (item?.run) defined.add(item);
  }
  expect(
    operations()
      .map(({ method, path }) => `${method.toUpperCase()} ${path}`)
      .sort(),
  ).toEqual([...defined].map(({ method, path }) => `${method} ${path}`).sort());
});

it("has no route under /api/v1 outside the table", () => {
  expect(readdirSync(`${import.meta.dirname}/../../app/api/v1`, { recursive: true })).toEqual([
    "[[...path]]",
    "[[...path]]/route.ts",
  ]);
});

it("declares each path parameter, names each operation once and resolves each reference", () => {
  for (const { path, parameters } of operations()) {
    const declared = parameters.filter((parameter) => parameter.in === "path").map(({ name }) => `{${name}}`);
    expect(declared.sort(), path).toEqual((path.match(/\{\w+\}/g) ?? []).sort());
  }
  expect(new Set(operations().map(({ operationId }) => operationId)).size).toBe(routes.length);
  expect(brokenReferences(document)).toEqual([]);
});

it("keeps path parameters out of the body", () => {
  const { parameters, requestBody } = document.paths["/organisations/{id}"]!.patch!;
  expect(parameters).toMatchObject([
    { name: "id", in: "path", required: true },
    { name: "If-Match", in: "header", required: false },
  ]);
  expect(requestBody?.content["application/json"]?.schema).toEqual({
    type: "object",
    required: ["name"],
    properties: { name: expect.objectContaining({ type: "string" }) },
  });
});

it("moves a recursive schema's parts to the components", () => {
  const Tree = z.object({
    get branches() {
      return z.array(Tree);
    },
  });
  const Chain = z.object({
    tree: Tree,
    get next() {
      return Chain.optional();
    },
  });
  const spec = { method: "POST", path: "/trees", summary: "", access: "public" } as const;
  const described = openApiDocument({
    Trees: [
      route(
        { ...spec, input: z.object({ tree: Tree }), output: z.object({ chain: Chain }) },
        async () => new Response(),
      ),
    ],
  });
  expect(JSON.stringify(described)).toContain("#/components/schemas/Part");
  expect(brokenReferences(described)).toEqual([]);
});

it("keeps the forms of a union apart on the reference page", () => {
  const schema = z.union([z.object({ ids: z.string() }), z.object({ repositoryId: z.string() })]).nullable();
  expect(describeFields(jsonSchemaOf(schema, "input"))).toMatchObject([
    { name: "Form 1", fields: [{ name: "ids" }] },
    { name: "Form 2", fields: [{ name: "repositoryId" }] },
  ]);
});

it("words a schema for the reference page", () => {
  const schema = z.object({
    mode: z.enum(["a", "b"]).default("a").describe("How"),
    rows: z.array(z.object({ at: z.iso.date().nullable() })),
  });
  expect(describeFields(jsonSchemaOf(schema, "input"))).toMatchObject([
    { name: "mode", type: '"a" | "b"', required: false, notes: 'How. Default: "a".' },
    { name: "rows", type: "list of object", required: true, fields: [{ name: "at", type: "date | null" }] },
  ]);
});
