import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import type { Comparison, Condition, Expression, Output } from "../../query/query";
import { requireField } from "./fields";

const RANGES = new Map<string, Comparison>([
  ["lt", "<"],
  ["lte", "<="],
  ["gt", ">"],
  ["gte", ">="],
]);

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** An object's keys must all hold, and any of a list's items will do. */
export function translateFilters(filters: unknown, fields: Output[]): Condition {
  if (Array.isArray(filters)) {
    return {
      kind: filters.length > 0 ? "any" : "all",
      conditions: filters.map((part) => translateFilters(part, fields)),
    };
  }
  if (!isObject(filters)) throw new AppError("invalid", message("queries.ckan.filterShape"));

  const conditions = Object.entries(filters).map(([key, wanted]) => {
    if (key === "$or") return translateFilters([wanted].flat(), fields);
    return translateWanted(requireField(fields, key.replace(/^\$\$/, "$")).expression, wanted);
  });
  return { kind: "all", conditions };
}

function translateWanted(of: Expression, wanted: unknown): Condition {
  const options: unknown[] = [wanted].flat();
  const values = options.filter((option) => !isObject(option)).map(textOf);
  const ranges = options.filter(isObject).map((range) => translateRange(of, range));
  return { kind: "any", conditions: [{ kind: "in", of, values }, ...ranges] };
}

function translateRange(of: Expression, range: object): Condition {
  const conditions = Object.entries(range).map(([word, value]): Condition => {
    if (word === "eq") return { kind: "in", of, values: [textOf(value)] };
    const operator = RANGES.get(word);
    if (!operator) throw new AppError("invalid", message("queries.ckan.unknownOperator", { word }));
    return { kind: "compare", of, operator, to: textOf(value) };
  });
  return { kind: "all", conditions };
}

function textOf(value: unknown): string {
  if (isObject(value)) throw new AppError("invalid", message("queries.ckan.filterValue"));
  return String(value ?? "");
}
