import { dirname, relative, resolve, sep } from "node:path";
import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";
import { dataRules } from "./scripts/data-rules.js";
import { noBareText } from "./scripts/no-bare-text.js";
import { noRoleTests } from "./scripts/no-role-tests.js";

/** The architecture: a room of lib/ imports only from those before it, so no two import each other. */
const ROOMS = [
  ["vocabulary", "messages", "model"],
  ["config", "log", "secrets", "editable", "spill"],
  ["db", "http", "xml", "storage", "shares"],
  ["tasks", "follower"],
  ["harvesters", "search", "audit", "site", "mail"],
  ["catalog", "notifications", "accounts"],
  ["jobs", "datastore", "feeds"],
  ["repositories", "harvest", "review", "history", "operations"],
  ["api", "worker"],
].flat();

const before = (room) => ROOMS.slice(0, ROOMS.indexOf(room));
const BROWSER = ["messages", "model", "vocabulary", "client"];

/** What each room of lib/, and each folder beside it, may import besides itself. */
const MAY_IMPORT = {
  ...Object.fromEntries(ROOMS.map((room) => [room, before(room)])),
  // A harvester knows only its protocol, so it reaches no room that has the database.
  harvesters: ["messages", "model", "vocabulary", "config", "log", "spill", "http", "xml"],
  // What is published depends on no protocol that is read.
  feeds: before("feeds").filter((room) => room !== "harvesters"),
  client: BROWSER,
  "components/": [...BROWSER, "components/"],
  "app/": [...ROOMS, "client", "components/"],
  "demo/": ROOMS,
  "cli/": [...ROOMS, "client", "demo/"],
};

function placeOf(file) {
  const [folder, room = ""] = relative(import.meta.dirname, file).split(sep);
  return folder === "lib" ? room.replace(/\.tsx?$/, "") : `${folder}/`;
}

/** Judges where an import leads, so neither a relative path nor an `import()` gets round the order. */
const importOrder = {
  create(context) {
    const place = placeOf(context.filename);
    const inBrowser = context.sourceCode.ast.body[0]?.directive === "use client" && place === "app/";
    const allowed = MAY_IMPORT[inBrowser ? "components/" : place];
    if (!allowed) {
      return {
        Program: (node) => context.report({ node, message: `Give ${place} a place in eslint.config.js.` }),
      };
    }
    return {
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration"({ source }) {
        const path = String(source?.value);
        if (!/^(@\/|\.)/.test(path) || path.endsWith("/package.json")) return;
        const target = placeOf(resolve(dirname(context.filename), path.replace(/^@/, import.meta.dirname)));
        if (target === place || allowed.includes(target)) return;
        context.report({
          node: source,
          message: `${place} may not import ${target}. See docs/architecture.md.`,
        });
      },
    };
  },
};

export default defineConfig(
  globalIgnores([".next", "dist", "data", "lib/db/generated", "next-env.d.ts", "test-results"]),
  js.configs.recommended,
  ts.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-undef": "off",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["{app,cli,components,lib}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts"],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  { files: ["{app,components,lib/client}/**"], ...reactHooks.configs.flat.recommended },
  {
    files: ["{app,cli,components,demo,lib}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts"],
    plugins: { architecture: { rules: { "import-order": importOrder } } },
    rules: {
      "architecture/import-order": "error",
      "no-restricted-imports": [
        "error",
        {
          name: "@tanstack/react-query",
          importNames: ["useMutation"],
          message: "Use useAction, which ignores a second click and never replays a write.",
        },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: `VariableDeclarator[init.argument.source.value=/^(?!\\.|@\\W|node:|zod$|@duckdb)/] > ObjectPattern > Property[key.name!="default"]`,
          message:
            "In the bundled command line, import() of a CommonJS package gives only its default export.",
        },
      ],
    },
  },
  {
    files: ["{app,components,lib/client}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts", "app/**/route.ts"],
    plugins: { messages: { rules: { "no-bare-text": noBareText } } },
    rules: { "messages/no-bare-text": "error" },
  },
  {
    files: ["{app,cli,components,lib}/**/*.{ts,tsx}"],
    ignores: ["**/*.test.ts", "lib/model/account/permissions.ts"],
    plugins: { permissions: { rules: { "no-role-tests": noRoleTests } } },
    rules: { "permissions/no-role-tests": "error" },
  },
  {
    files: ["{app,cli,components,demo,lib}/**/*.{ts,tsx}", "*.ts"],
    ignores: ["**/*.test.ts"],
    plugins: { data: { rules: { access: dataRules } } },
    rules: { "data/access": "error" },
  },
  { files: ["lib/client/use-action.ts"], rules: { "no-restricted-imports": "off" } },
);
