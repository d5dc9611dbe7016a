// A lint rule: the words on a page come from lib/messages/en/pages, never from the component.

/** Attributes and properties whose value is shown or read out. */
const SHOWN =
  /^(?:alt|aria-(?:label|description|valuetext)|description|empty|header|hint|label|placeholder|summary|title|[a-z]+Label)$/;
/** Those that hold code, however much it looks like words. */
const CODE = /^(?:className|rel)$/;
/** These hand a string on, so it is judged by where they stand. */
const CARRIERS = ["ConditionalExpression", "LogicalExpression", "TemplateLiteral", "JSXExpressionContainer"];

const hasWord = (text) => /\p{L}{2}/u.test(text);
const isProse = (text) => /^\p{Lu}\p{Ll}+(?:$|[\s.,:…?!])|\p{L}{2}[,.:]? | \p{L}{2}/u.test(text);
const isClassList = (text) => /[a-z]-[a-z\d[]/.test(text) && /^[^A-Z]*[^A-Z.]$/.test(text);

function placeOf(node) {
  const { parent } = node;
  if (CARRIERS.includes(parent.type)) return placeOf(parent);
  if (parent.type === "JSXElement" || parent.type === "JSXFragment") return "shown";
  if (parent.callee?.name === "toast") return "shown";
  if (/^[!=]==$/.test(parent.operator) || parent.type === "SwitchCase") return "code";
  if (parent.callee?.name === "clsx" || /^(?:Import|Export|TS)|^ExpressionStatement/.test(parent.type))
    return "code";

  const key = parent.type === "JSXAttribute" ? parent.name : parent.key;
  if (key === node) return "code";
  const name = key?.name ?? key?.value ?? "";
  return SHOWN.test(name) ? "shown" : CODE.test(name) ? "code" : "unknown";
}

export const noBareText = {
  meta: { messages: { bare: "Put these words in lib/messages/en/pages, and show them with t()." } },
  create(context) {
    function check(node, text) {
      const place = placeOf(node);
      const isBare =
        place === "shown" ? hasWord(text) : place === "unknown" && isProse(text) && !isClassList(text);
      if (isBare) context.report({ node, messageId: "bare" });
    }
    return {
      JSXText: (node) => check(node, node.value),
      Literal: (node) => typeof node.value === "string" && check(node, node.value),
      TemplateLiteral: (node) => check(node, node.quasis.map(({ value }) => value.cooked).join("0")),
    };
  },
};
