import { resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

/** Each names a column of Revision in another way. */
const USES = [
  { way: "Prisma", column: "originalType", file: "lib/catalog/original.ts" },
  { way: "Kysely", column: "document", file: "lib/catalog/read-document.ts" },
  { way: "a bulk update", column: "decisionId", file: "lib/catalog/judge-revision.ts" },
];

const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile("tsconfig.json", ts.sys.readFile).config,
  ts.sys,
  resolve("."),
);
const parsed = new Map<string, ts.SourceFile | undefined>();

/** Type-checks each file, against the types that Prisma generates once these columns have other names. */
function errorsAfterRenaming(columns: string[]) {
  const host = ts.createCompilerHost(options);
  const read = host.getSourceFile;
  host.getSourceFile = (file, language) => {
    if (!parsed.has(file)) parsed.set(file, read(file, language));
    if (!file.endsWith("generated/sqlite/models/Revision.ts")) return parsed.get(file);
    const renamed = columns.reduce(
      (text, column) => text.replaceAll(new RegExp(`\\b${column}\\b`, "g"), `${column}Renamed`),
      parsed.get(file)!.text,
    );
    return ts.createSourceFile(file, renamed, language);
  };
  const program = ts.createProgram(
    USES.map(({ file }) => resolve(file)),
    options,
    host,
  );
  return USES.map(({ file }) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(resolve(file)))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "))
      .join(" "),
  );
}

test("a renamed column fails the type check, whichever way it is named", () => {
  expect(errorsAfterRenaming([])).toEqual(["", "", ""]);
  const errors = errorsAfterRenaming(USES.map(({ column }) => column));
  USES.forEach(({ way, column }, index) => expect(errors[index], way).toMatch(new RegExp(`\\b${column}\\b`)));
});
