import { relative, sep } from "node:path";

const named = (path, pattern) => `[${path}=/^(${pattern})$/]`;
const method = (pattern) => `CallExpression${named("callee.property.name", pattern)}`;
/** A call of one of these methods on a Prisma model, or of these with the table's name on Kysely or in bulk. */
const writesTo = (table, ofModel, ofSql) => [
  `${method(ofModel)}[callee.object.property.name="${table.toLowerCase()}"]`,
  `${method(ofSql)}[arguments.0.value=/^${table}\\b/]`,
];

/** What may be written in only a few files, and what to do instead. */
const RULES = [
  {
    onlyIn: /^lib\/db\//,
    selectors: [
      `${method("all|script|execute|insertUnchecked")}:matches([callee.object.name="sql"], [callee.object.property.name="sql"])`,
      "MemberExpression[property.name=/^\\$(query|execute)Raw/]",
      'ImportDeclaration[source.value="kysely"] > ImportSpecifier[imported.name=/^(sql|CompiledQuery)$/]',
    ],
    message: "Nothing checks SQL text. Use Prisma's models, `query`, or a helper in lib/db/expressions.ts.",
  },
  {
    selectors: [
      'TSAsExpression[typeAnnotation.type!="TSUnknownKeyword"] > CallExpression.expression[callee.object.name="JSON"][callee.property.name="parse"]',
      'TSAsExpression > TSAsExpression.expression[expression.callee.object.name="JSON"]',
    ],
    message: "Parse JSON by a schema, as `parseJsonColumn` does, and do not cast it.",
  },
  {
    onlyIn: /\/dataset-(status|state)\.ts$/,
    selectors: [
      'Property[key.name="withdrawnAt"][value.raw="null"]',
      'CallExpression[arguments.0.value=/\\bwithdrawnAt$/][arguments.1.value="is"]',
    ],
    message: '"Live" and "public" are defined once, in dataset-status.ts.',
  },
  {
    onlyIn: /\/dataset-state\.ts$/,
    selectors: writesTo("Dataset", "(update|upsert|delete).*", "update|updateTable|deleteFrom"),
    message: "Change a dataset through `changeDatasets`, so that search and the feeds follow.",
  },
  {
    onlyIn: /\/(judge-revision|revision-content)\.ts$/,
    selectors: writesTo("Revision", "(update|upsert).*", "update|updateTable"),
    message:
      "Change a verdict through `recordVerdicts`, and how a revision is stored in revision-content.ts.",
  },
  {
    onlyIn:
      /^lib\/(review\/|history\/apply-retention\.ts$|harvest\/|catalog\/([^/]+|browse\/visible-dataset\.ts|sameness\/[^/]+)$)/,
    selectors: [
      "ImportDeclaration[source.value=/\\W(read-document|revision-content)$/]",
      'Property[key.name="select"] > ObjectExpression > Property[key.name="document"]',
      `${method("select")} Literal[value=/(^|\\.)document\\b/]`,
    ],
    message: "A stored document may not be public. Read what visitors see from public-datasets.ts.",
  },
];

/** Holds the claims of docs/architecture.md about how data is read and written. */
export const dataRules = {
  create(context) {
    const file = relative(context.cwd, context.filename).replaceAll(sep, "/");
    return Object.fromEntries(
      RULES.filter(({ onlyIn }) => !onlyIn?.test(file)).map(({ selectors, message }) => [
        selectors.join(", "),
        (node) => context.report({ node, message }),
      ]),
    );
  },
};
