// Generates Prisma's client for each database from the one schema.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PROVIDERS, schemaFor } from "./prisma-schema";

const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");
const env = {
  ...process.env,
  // Generating would download a schema engine that it never runs; any existing file satisfies it.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  CHECKPOINT_DISABLE: "1",
};

for (const provider of PROVIDERS) {
  const schema = `prisma/.${provider}.prisma`;
  writeFileSync(schema, schemaFor(provider));
  try {
    execFileSync(process.execPath, [prisma, "generate", "--no-hints", "--schema", schema], { env });
  } finally {
    rmSync(schema);
  }
}
