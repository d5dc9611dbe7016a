import { message, type Message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { LIMITS } from "../limits";
import {
  aggregates,
  nameOf,
  partsOf,
  type Condition,
  type Expression,
  type Query,
  type Sort,
} from "../query";
import { Bindings, type Statement } from "./bindings";
import { conditionSql } from "./condition";
import { expressionSql, orderingSql } from "./expression";

/** Outputs are numbered too, so that no name becomes SQL. */
export function outputColumn(index: number): string {
  return `o${index}`;
}

export function selectSql(query: Query, bindings: Bindings): string {
  const { limit, offset } = query;
  const order = orderOf(query).map(
    ({ by, descending, emptyFirst }) =>
      `${orderingSql(by, bindings)} ${descending ? "DESC" : "ASC"} NULLS ${emptyFirst ? "FIRST" : "LAST"}`,
  );
  return [
    unorderedSql(query, bindings),
    order.length > 0 && `ORDER BY ${order.join(", ")}`,
    limit !== undefined && `LIMIT ${BigInt(limit)}`,
    offset && `OFFSET ${BigInt(offset)}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Counts what a query would give without its limit and offset. */
export function countStatement(query: Query): Statement {
  const bindings = new Bindings();
  return bindings.statement(`SELECT count(*)::VARCHAR FROM (${unorderedSql(query, bindings)})`);
}

export function isGrouped({ select, groupBy = [] }: Query): boolean {
  return groupBy.length > 0 || select.some(({ expression }) => aggregates(expression));
}

function unorderedSql(query: Query, bindings: Bindings): string {
  checkShape(query);
  const { table, joins = [], select, where = [], groupBy = [] } = query;
  const all = (conditions: Condition[]): string => conditionSql({ kind: "all", conditions }, bindings);
  const source = (file: string, place: number): string =>
    `read_parquet(${bindings.bindFile(file)}, hive_partitioning = false) t${place}`;
  const outputs = select.map(
    ({ expression }, index) => `${expressionSql(expression, bindings)} AS ${outputColumn(index)}`,
  );
  const ofGroups = where.filter(aggregates);

  return [
    `SELECT ${outputs.join(", ")} FROM ${source(table.file, 0)}`,
    ...joins.map((join, index) => `JOIN ${source(join.table.file, index + 1)} ON ${all([join.on])}`),
    `WHERE ${all(where.filter((condition) => !aggregates(condition)))}`,
    groupBy.length > 0 && `GROUP BY ${groupBy.map((key) => expressionSql(key, bindings)).join(", ")}`,
    ofGroups.length > 0 && `HAVING ${all(ofGroups)}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function orderOf(query: Query): Sort[] {
  const { sorts = [], joins = [], groupBy = [] } = query;
  if (isGrouped(query)) return [...sorts, ...groupBy.map((by) => ({ by }))];

  // DuckDB keeps a lone table's order by itself, and then streams rows without gathering them first.
  const [first] = sorts;
  const isFileOrder = !first || (first.by.kind === "row-number" && !first.descending);
  if (isFileOrder && joins.length === 0) return [];
  const sources = Array.from({ length: joins.length + 1 }, (_, source) => source);
  return [...sorts, ...sources.map((source): Sort => ({ by: { kind: "row-number", source } }))];
}

function checkShape(query: Query): void {
  const { joins = [], select, where = [], groupBy = [], sorts = [] } = query;
  const refuse = (why: Message): never => {
    throw new AppError("invalid", why);
  };

  if (joins.length > LIMITS.joins) refuse(message("queries.tooManyJoins", { most: LIMITS.joins }));
  if (groupBy.some(aggregates)) refuse(message("queries.groupedByAggregate"));
  if (joins.some(({ on }) => aggregates(on))) refuse(message("queries.joinedByAggregate"));
  const names = new Set<string>();
  for (const { name } of select) {
    if (names.has(name)) refuse(message("queries.selectedTwice", { name }));
    names.add(name);
  }
  if (!isGrouped(query)) return;

  const keys = new Set(groupBy.map((key) => JSON.stringify(key)));
  const checkGrouped = (part: Expression | Condition): void => {
    if (part.kind === "aggregate" || keys.has(JSON.stringify(part))) return;
    if (part.kind === "column" || part.kind === "row-number") {
      refuse(message("queries.notGrouped", { operand: nameOf(part) }));
    }
    partsOf(part).forEach(checkGrouped);
  };
  select.forEach(({ expression }) => checkGrouped(expression));
  sorts.forEach(({ by }) => checkGrouped(by));
  where.filter(aggregates).forEach(checkGrouped);
}
