import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { foundInAny, not, type Condition, type Expression } from "../../query/query";
import type { DkanCondition, Test } from "./request";
import type { Scope } from "./scope";

export function translateCondition(condition: DkanCondition, scope: Scope): Condition {
  if (!("conditions" in condition)) return translateTest(condition, scope);
  const conditions = condition.conditions.map((part) => translateCondition(part, scope));
  return { kind: condition.groupOperator === "or" && conditions.length > 0 ? "any" : "all", conditions };
}

function translateTest({ resource, property, operator, value }: Test, scope: Scope): Condition {
  const refuse = (expected: "values" | "one" | "two"): never => {
    throw new AppError("invalid", message("queries.dkan.wrongValue", { operator, property, expected }));
  };
  const other = typeof value === "object" && !Array.isArray(value) ? scope.resolve(value) : undefined;
  const list = (): string[] => (other ? refuse("values") : [value].flat().map(String));
  const one = (): string => (Array.isArray(value) ? refuse("one") : list().join());

  if (operator === "match") {
    const cells = property.split(",").map((name) => scope.resolve({ resource, property: name.trim() }));
    return booleanSearch(cells, one());
  }

  const of = scope.resolve({ resource, property });
  // MySQL's default collation, which DKAN uses, ignores case.
  const among = (values: string[]): Condition => ({ kind: "in", of, values, ignoreCase: true });
  const equal = (): Condition => (other ? { kind: "compare", of, operator: "=", to: other } : among([one()]));
  switch (operator) {
    case "=":
      return equal();
    case "<>":
    case "!=":
      return not(equal());
    case "in":
      return among(list());
    case "not in":
      return not(among(list()));
    case "like":
      return { kind: "like", of, pattern: one() };
    case "contains":
      return foundInAny([of], "anywhere", [one()]);
    case "starts with":
      return foundInAny([of], "start", [one()]);
    case "between": {
      const [from, to, ...more] = list();
      if (from === undefined || to === undefined || more.length > 0) return refuse("two");
      const conditions: Condition[] = [
        { kind: "compare", of, operator: ">=", to: from },
        { kind: "compare", of, operator: "<=", to },
      ];
      return { kind: "all", conditions };
    }
    default:
      return { kind: "compare", of, operator, to: other ?? one() };
  }
}

/** MySQL's boolean full text: `+needed -barred prefix* "a phrase"`. With nothing needed, any term will do. */
function booleanSearch(cells: Expression[], text: string): Condition {
  if (/[()]/.test(text.replace(/"[^"]*"/g, ""))) {
    throw new AppError("invalid", message("queries.dkan.matchBrackets"));
  }
  const terms = [...text.matchAll(/([+-]?)(?:"([^"]+)"|([\p{L}\p{N}][\p{L}\p{M}\p{N}_'.-]*)(\*?))/gu)].map(
    ([, sign, phrase, word = "", star]) => ({
      sign,
      found: foundInAny(cells, star ? "word-start" : "word", [phrase ?? word]),
    }),
  );
  const signed = (wanted: string): Condition[] =>
    terms.filter(({ sign }) => sign === wanted).map(({ found }) => found);
  const needed: Condition[] =
    signed("+").length > 0 ? signed("+") : [{ kind: "any", conditions: signed("") }];
  return { kind: "all", conditions: [...needed, ...signed("-").map(not)] };
}
