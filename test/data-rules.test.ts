import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ ruleFilter: ({ ruleId }) => ruleId === "data/access" });

test.each([
  ["lib/db/a.ts", "sql.all(`SELECT 1`)", []],
  [
    "lib/feeds/a.ts",
    "sql.all(text); tx.sql.script(text); tx.sql.lock(name); Promise.all([])",
    ["SQL text", "SQL text"],
  ],
  ["app/a.tsx", 'import { sql as raw } from "kysely"; db.$queryRaw`SELECT 1`', ["SQL text", "SQL text"]],
  ["lib/db/a.ts", "JSON.parse(text) as Row; JSON.parse(text) as unknown as Row", ["schema", "schema"]],
  ["lib/db/a.ts", "JSON.parse(text) as unknown; Row.parse(JSON.parse(text)) as Other", []],
  [
    "lib/feeds/a.ts",
    '({ withdrawnAt: null }); rows.where("Dataset.withdrawnAt", "is", null)',
    ["once", "once"],
  ],
  [
    "lib/review/a.ts",
    'tx.dataset.updateMany(); tx.sql.update("Dataset")',
    ["changeDatasets", "changeDatasets"],
  ],
  [
    "lib/review/a.ts",
    'query.updateTable("Dataset as d"); query.updateTable("DataTable")',
    ["changeDatasets"],
  ],
  ["lib/catalog/dataset-state.ts", 'tx.sql.update("Dataset"); tx.sql.update("Revision")', ["recordVerdicts"]],
  [
    "lib/review/a.ts",
    "tx.revision.update(); tx.revision.create(); tx.revision.deleteMany()",
    ["recordVerdicts"],
  ],
  ["lib/review/a.ts", 'import "@/lib/catalog/read-document"', []],
  ["lib/catalog/browse/a.ts", 'import "../read-document"', ["visitors"]],
  [
    "lib/feeds/a.ts",
    '({ select: { document: true } }); rows.select(["Revision.document"])',
    ["visitors", "visitors"],
  ],
])("in %s, `%s` is refused for %j", async (filePath, code, faults) => {
  const [result] = await eslint.lintText(code, { filePath });
  expect(result!.messages.map(({ message }) => message)).toEqual(
    faults.map((word) => expect.stringContaining(word)),
  );
});
