import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import type * as SchemaEngineModule from "@prisma/schema-engine-wasm";

export const PROVIDERS = ["sqlite", "postgresql"] as const;
export type Provider = (typeof PROVIDERS)[number];

export const SCHEMA_FILE = "prisma/schema.prisma";

let engineModule: Promise<typeof SchemaEngineModule> | undefined;

export function schemaFor(provider: Provider, schema: string = readFileSync(SCHEMA_FILE, "utf8")): string {
  return schema
    .replace('provider = "sqlite"', `provider = "${provider}"`)
    .replace("generated/sqlite", `generated/${provider}`);
}

/** The SQL that turns one schema text, or an empty database, into another. */
export async function migrationSql(
  provider: Provider,
  from: string | undefined,
  to: string,
): Promise<string> {
  const files = (schema: string): { path: string; content: string }[] => [
    { path: "schema.prisma", content: schemaFor(provider, schema) },
  ];
  const { SchemaEngine } = await (engineModule ??= loadEngine());
  const engine = await SchemaEngine.new(
    { datamodels: [["schema.prisma", schemaFor(provider, to)]] },
    () => {},
    idleAdapter(provider),
  );
  const { stdout } = await engine.diff({
    from: from ? { tag: "schemaDatamodel", files: files(from) } : { tag: "empty" },
    to: { tag: "schemaDatamodel", files: files(to) },
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return deferForeignKeys(stdout ?? "");
}

/** The engine insists on a database adapter and asks it for a version, though it only compares two texts. */
function idleAdapter(provider: Provider): object {
  const names = { provider: provider === "sqlite" ? "sqlite" : "postgres", adapterName: "idle" };
  const answer = {
    columnNames: ["exists", "version", "number"],
    columnTypes: [5, 7, 0],
    rows: [[true, "PostgreSQL 15", 150_000]],
  };
  const connection = {
    ...names,
    getConnectionInfo: () => ({ supportsRelationJoins: false }),
    queryRaw: async () => answer,
    executeRaw: async () => 0,
    dispose: async () => {},
    startTransaction: async () => {},
    executeScript: async () => {},
  };
  return bindMigrationAwareSqlAdapterFactory({
    ...names,
    connect: async () => connection,
    connectToShadowDb: async () => connection,
  } as never);
}

/** A dataset and its revisions point at each other, so keys are checked at commit. Prisma cannot say so. */
function deferForeignKeys(script: string): string {
  return script.replaceAll("ON UPDATE CASCADE", "ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED");
}

/** `prisma migrate` needs a downloaded binary; this build of the same engine ships in an npm package. */
async function loadEngine(): Promise<typeof SchemaEngineModule> {
  const folder = join(
    dirname(createRequire(import.meta.url).resolve("prisma/package.json")),
    "../@prisma/schema-engine-wasm",
  );
  const bindings = await import(pathToFileURL(join(folder, "schema_engine_bg.js")).href);
  const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, "schema_engine_bg.wasm")), {
    "./schema_engine_bg.js": bindings,
  });
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return bindings;
}
