import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ ruleFilter: ({ ruleId }) => ruleId === "architecture/import-order" });

test.each([
  ["lib/jobs/a.ts", 'import "@/lib/db"; import "../tasks/lease"; import "./schedule"', 0],
  ["lib/model/a.ts", 'import "@/lib/db"', 1],
  ["lib/config.ts", 'import "./db"', 1],
  ["lib/db/a.ts", 'await import("../tasks/lease")', 1],
  ["lib/harvest/a.ts", 'import "@/lib/repositories/copies"', 0],
  ["lib/repositories/a.ts", 'import "@/lib/harvest/stored-originals"', 1],
  ["lib/db/a.ts", 'export * from "@/lib/api/route"', 1],
  ["lib/api/a.ts", 'import "@/cli/output"; import "@/lib/client/api"; import "@/test/support/api"', 3],
  ["lib/harvesters/a.ts", 'import "@/lib/db"; import "@/lib/site/settings"', 2],
  ["lib/unlisted/a.ts", "export {}", 1],
  ["components/a.tsx", 'import "@/lib/model/job/job"; import "../lib/db"', 1],
  ["app/a.tsx", 'import "@/lib/db"', 0],
  ["app/a.tsx", '"use client"; import "@/components/ui/field"; import "@/lib/db"', 1],
])("in %s, `%s` breaks the import order %i times", async (filePath, code, faults) => {
  const [result] = await eslint.lintText(code, { filePath });
  expect(result!.messages.map(({ ruleId }) => ruleId)).toEqual(
    Array(faults).fill("architecture/import-order"),
  );
});
