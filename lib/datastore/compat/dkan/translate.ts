import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import type { Output, Query } from "../../query/query";
import { translateCondition } from "./conditions";
import type { DkanRequest } from "./request";
import { RECORD_NUMBER, type Resource, Scope, wholeRow } from "./scope";

export function translateQuery(request: DkanRequest, resources: [Resource, ...Resource[]]): Query {
  const { conditions = [], groupings = [], sorts = [], limit, offset } = request;
  const [main] = resources;
  const joined = inJoinOrder(request, resources);
  const scope = new Scope([main, ...joined]);

  const select = selectOf(request, main, scope);
  for (const { name, expression } of select) scope.aliases.set(name, expression);
  return {
    table: main.table,
    joins: joined.map(({ table, condition }, index) => ({
      table,
      on: translateCondition(condition, new Scope([main, ...joined.slice(0, index + 1)])),
    })),
    select: select.map((output) => ({ ...output, asText: true })),
    where: conditions.map((condition) => translateCondition(condition, scope)),
    groupBy: groupings.map((key) => scope.resolve(typeof key === "string" ? { property: key } : key)),
    sorts: sorts.map(({ order, ...key }) => ({
      by: (key.resource === undefined && scope.aliases.get(key.property)) || scope.resolve(key),
      descending: order === "desc",
      // To MySQL an empty cell is less than any other.
      emptyFirst: order === "asc",
    })),
    limit,
    offset,
  };
}

type Join = NonNullable<DkanRequest["joins"]>[number];

function inJoinOrder({ joins = [] }: DkanRequest, resources: Resource[]): (Resource & Join)[] {
  if (new Set(resources.map(({ alias }) => alias)).size < resources.length) {
    throw new AppError("invalid", message("queries.dkan.repeatedAlias"));
  }
  const unjoined = new Map(resources.slice(1).map((resource) => [resource.alias, resource]));
  const joined = joins.map((join) => {
    const resource = unjoined.get(join.resource);
    if (!resource)
      throw new AppError("invalid", message("queries.dkan.nothingToJoin", { alias: join.resource }));
    unjoined.delete(join.resource);
    return { ...resource, ...join };
  });
  const [leftOver] = unjoined.keys();
  if (leftOver !== undefined)
    throw new AppError("invalid", message("queries.dkan.needsJoin", { alias: leftOver }));
  return joined;
}

function selectOf({ properties = [], rowIds }: DkanRequest, main: Resource, scope: Scope): Output[] {
  if (properties.length === 0) return wholeRow(main.table, rowIds);
  if (rowIds) throw new AppError("invalid", message("queries.dkan.rowIdsWithProperties"));

  const names = new Set<string>();
  return properties.map((given) => {
    const item = typeof given === "string" ? { property: given } : given;
    if ("expression" in item) return { name: item.alias, expression: scope.calculate(item.expression) };

    const { resource = main.alias, property, alias } = item;
    if (property === RECORD_NUMBER) throw new AppError("invalid", message("queries.dkan.recordNumber"));
    const name = alias ?? (names.has(property) ? `${resource}_${property}` : property);
    names.add(name);
    return { name, expression: scope.resolve(item) };
  });
}
