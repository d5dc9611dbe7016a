import type { ColumnType } from "@/lib/model/table/table";
import { typeOf, type Condition, type Expression } from "../query";
import type { Bindings } from "./bindings";
import { expressionSql } from "./expression";
import { literalSql } from "./literal";
import { alphabetical, fold, textSql } from "./text";

type Of<Kind> = Extract<Condition, { kind: Kind }>;

const WORD_START = String.raw`(?:^|[^\pL\pN])`;
const WORD_END = String.raw`(?:$|[^\pL\pN])`;

/** Types in one family compare as they are. Others compare as text. */
const FAMILIES: Record<ColumnType, string> = {
  string: "text",
  integer: "number",
  number: "number",
  year: "number",
  date: "moment",
  datetime: "moment",
  time: "time",
  boolean: "boolean",
};

export function conditionSql(condition: Condition, bindings: Bindings): string {
  bindings.countPart();
  switch (condition.kind) {
    case "all":
    case "any": {
      const [operator, ofNone] = condition.kind === "all" ? [" AND ", "true"] : [" OR ", "false"];
      return `(${condition.conditions.map((part) => conditionSql(part, bindings)).join(operator) || ofNone})`;
    }
    case "not":
      return `(${conditionSql(condition.condition, bindings)} IS NOT TRUE)`;
    case "in":
      return `(${inSql(condition, bindings)})`;
    case "compare":
      return `(${compareSql(condition, bindings)})`;
    case "like": {
      const pattern = bindings.bind(likeToRegex(condition.pattern));
      return `regexp_full_match(strip_accents(coalesce(${asText(condition.of, bindings)}, '')), strip_accents(${pattern}), 'is')`;
    }
    case "text":
      return `(${findSql(condition, bindings)})`;
  }
}

function asText(expression: Expression, bindings: Bindings): string {
  return textSql(expressionSql(expression, bindings), { expression }, bindings);
}

function inSql({ of, values, ignoreCase }: Of<"in">, bindings: Bindings): string {
  if (values.length === 0) return "false";
  const cell = expressionSql(of, bindings);
  const key = (sql: string): string => (ignoreCase && typeOf(of) === "string" ? `lower(${sql})` : sql);
  const listed = values.filter(Boolean).map((value) => key(literalSql(value, of, bindings)));
  return [
    ...(listed.length > 0 ? [`${key(cell)} IN (${listed.join(", ")})`] : []),
    ...(values.includes("") ? [`${cell} IS NULL`] : []),
  ].join(" OR ");
}

function compareSql({ of, operator, to }: Of<"compare">, bindings: Bindings): string {
  const family = FAMILIES[typeOf(of)];
  const isText = family === "text" || (typeof to !== "string" && FAMILIES[typeOf(to)] !== family);
  const side = (part: Expression | string): string => {
    if (typeof part === "string") return literalSql(part, of, bindings);
    return isText ? asText(part, bindings) : expressionSql(part, bindings);
  };
  const key = isText && operator !== "=" ? alphabetical : (sql: string): string => sql;
  return `${key(side(of))} ${operator} ${key(side(to))}`;
}

function findSql({ of, placement, spellings }: Of<"text">, bindings: Bindings): string {
  if (spellings.includes("")) return "true";
  // Writing out a million numbers to look for a word in them would be most of a search's time.
  const alphabet = typeOf(of) === "boolean" ? /^[truefals]*$/i : /^[\d.:+\-etz]*$/i;
  const possible = typeOf(of) === "string" ? spellings : spellings.filter((text) => alphabet.test(text));
  if (possible.length === 0) return "false";

  const cell = fold(asText(of, bindings));
  if (placement === "anywhere" || placement === "start") {
    const test = placement === "start" ? "starts_with" : "contains";
    return possible.map((text) => `${test}(${cell}, ${fold(bindings.bind(text))})`).join(" OR ");
  }
  const words = fold(bindings.bind(possible.map(escapeRegex).join("|")));
  const isWord = `regexp_matches(${cell}, '${WORD_START}(?:' || ${words} || ')${placement === "word" ? WORD_END : ""}')`;
  // A plain look for what the spellings share rules most cells out, at a fraction of the cost.
  return `CASE WHEN contains(${cell}, ${fold(bindings.bind(sharedStart(possible)))}) THEN ${isWord} END`;
}

function sharedStart([first = "", ...others]: string[]): string {
  const letters = [...first];
  while (!others.every((other) => other.startsWith(letters.join("")))) letters.pop();
  return letters.join("");
}

function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** DuckDB's LIKE backtracks, and cannot be interrupted while it does. Its regular expressions take linear time. */
function likeToRegex(pattern: string): string {
  return pattern.replace(/\\(.)|%+|./gsu, (token, escaped?: string) => {
    if (escaped !== undefined) return escapeRegex(escaped);
    if (token.startsWith("%")) return ".*";
    return token === "_" ? "." : escapeRegex(token);
  });
}
