import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

/** The architecture: a room of lib/ imports only from its own row and the rows above it. */
const ROWS = [
  ["model"],
  ["config", "log", "secrets"],
  ["db", "http", "xml"],
  ["harvesters", "search", "audit", "site", "mail"],
  ["accounts", "notifications", "catalog"],
  ["queue", "datastore", "feeds"],
  ["harvest", "repositories", "review", "history", "operations"],
  ["api", "worker"],
];

const forbid = (files, rooms, message) => ({
  files,
  ignores: ["**/*.test.ts"],
  rules: {
    "no-restricted-imports": [
      "error",
      { patterns: [{ regex: `^(@/lib/|(\\.\\./)+)(${rooms.join("|")})(/|$)`, message }] },
    ],
  },
});

const filesOf = (rooms) => rooms.flatMap((room) => [`lib/${room}.ts`, `lib/${room}/**`]);
const below = (row) => ROWS.slice(row + 1).flat();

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
  ROWS.slice(0, -1).map((rooms, row) =>
    forbid(filesOf(rooms), below(row), "That room is further down the import order."),
  ),
  forbid(filesOf(["harvesters"]), ["db", ...below(3)], "A harvester knows only its protocol."),
  forbid(["components/**", "lib/client/**"], below(0), "Browser code imports only model/ and client/."),
);
