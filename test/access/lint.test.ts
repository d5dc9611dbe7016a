import { Linter } from "eslint";
import { expect, it } from "vitest";
import { noRoleTests } from "../../scripts/no-role-tests.js";

const config = {
  plugins: { own: { rules: { noRoleTests } } },
  rules: { "own/noRoleTests": "error" },
} as const;

it.each([
  ['actor.role === "admin"', 1],
  ['"visitor" !== role', 1],
  ['user?.role === "publisher"', 1],
  ['switch (actor.role) { case "admin": }', 1],
  ['["admin"].includes(actor.role)', 1],
  ['count({ where: { role: "admin" } })', 1],
  ["draw(isAdmin)", 1],
  ['field === "publisher"', 0],
  ['create({ data: { role: "admin" } })', 0],
])("lint finds in %s this many tests of a role: %i", (code, count) => {
  const found = new Linter().verify(code, config).map(({ ruleId }) => ruleId);
  expect(found).toEqual(Array(count).fill("own/noRoleTests"));
});
