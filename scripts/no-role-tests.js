const ROLE = `:matches([name="role"], [property.name="role"], [expression.property.name="role"])`;
const NAMED_ROLE = `Literal[value=/^(admin|steward|publisher|visitor)$/]`;

const SELECTORS = [
  `BinaryExpression:has(> ${ROLE}) > ${NAMED_ROLE}`,
  `SwitchStatement:has(> ${ROLE}) > SwitchCase > ${NAMED_ROLE}`,
  `CallExpression[callee.property.name="includes"]:has(> ${ROLE}) ${NAMED_ROLE}`,
  `Property[key.name="where"] Property[key.name="role"] ${NAMED_ROLE}`,
  `Identifier[name=/^is(Admin|Administrator|Steward)$/]`,
];

/** Authority is decided by the table in lib/model/account/permissions.ts, so that a new role is one row there. */
export const noRoleTests = {
  create(context) {
    const report = (node) =>
      context.report({ node, message: "Ask for a named permission with can() or scope(), not for a role." });
    return Object.fromEntries(SELECTORS.map((selector) => [selector, report]));
  },
};
