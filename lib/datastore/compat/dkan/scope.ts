import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { allColumns, type Expression, findColumn, type Output, ROW_NUMBER } from "../../query/query";
import type { ServedTable } from "../../served-table";
import type { Calculation, Operand, Reference } from "./request";

export const RECORD_NUMBER = "record_number";
const NUMBER = /^-?\d+(\.\d+)?$/;

export interface Resource {
  alias: string;
  table: ServedTable;
}

/** What a query gives when it names no columns. */
export function wholeRow(table: ServedTable, withRecordNumber: boolean): Output[] {
  return [
    ...(withRecordNumber ? [{ name: RECORD_NUMBER, expression: ROW_NUMBER }] : []),
    ...allColumns(table),
  ];
}

/** Says what the names in a DKAN query stand for. */
export class Scope {
  readonly aliases = new Map<string, Expression>();

  /** In the order that they are joined in. */
  constructor(private readonly resources: Resource[]) {}

  /** A column, or else a value that the query selects under that alias. */
  resolve({ resource, property }: Reference): Expression {
    const source = resource === undefined ? 0 : this.resources.findIndex(({ alias }) => alias === resource);
    const table = this.resources[source]?.table;
    if (!table)
      throw new AppError("invalid", message("queries.dkan.unknownAlias", { alias: String(resource) }));
    if (property === RECORD_NUMBER) return { kind: "row-number", source };

    // MySQL ignores the case of a column's name, so scripts are loose with it.
    const name = [property, property.toLowerCase()].find((name) =>
      table.columns.some((column) => column.name === name),
    );
    return (name === undefined && this.aliases.get(property)) || findColumn(table, name ?? property, source);
  }

  calculate({ operator, operands }: Calculation): Expression {
    const [left, right, ...more] = operands.map((operand) => this.operand(operand));
    switch (operator) {
      case "sum":
      case "count":
      case "avg":
      case "max":
      case "min":
        if (!left || right) throw new AppError("invalid", message("queries.dkan.oneOperand", { operator }));
        return { kind: "aggregate", operator, of: left };
      default:
        if (!left || !right || more.length > 0)
          throw new AppError("invalid", message("queries.dkan.twoOperands", { operator }));
        return { kind: "arithmetic", operator, left, right };
    }
  }

  private operand(operand: Operand): Expression {
    if (typeof operand === "object") {
      return "expression" in operand ? this.calculate(operand.expression) : this.resolve(operand);
    }
    if (operand === "*") return { kind: "number", value: 1 };
    // No column's name is a bare number, and a query string has no other way to say one.
    const isNumber = typeof operand === "number" || NUMBER.test(operand);
    return isNumber ? { kind: "number", value: Number(operand) } : this.resolve({ property: operand });
  }
}
