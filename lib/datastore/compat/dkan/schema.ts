import type { ColumnType } from "@/lib/model/table/table";
import { columnOf, typeOf, type Output } from "../../query/query";

export interface DkanField {
  type: string;
  mysql_type: string;
  description?: string;
}

/** Drupal's name for each type, and MySQL's. */
const TYPES: Record<ColumnType, [type: string, mysqlType: string]> = {
  string: ["text", "text"],
  integer: ["int", "bigint"],
  number: ["float", "double"],
  boolean: ["int", "tinyint"],
  date: ["varchar", "date"],
  time: ["varchar", "time"],
  datetime: ["varchar", "datetime"],
  year: ["int", "year"],
};

export function fieldsOf(outputs: Output[]): Record<string, DkanField> {
  return Object.fromEntries(
    outputs.map(({ name, expression }) => {
      if (expression.kind === "row-number") return [name, { type: "serial", mysql_type: "int" }];
      const [type, mysql_type] = TYPES[typeOf(expression)];
      return [name, { type, mysql_type, description: columnOf(expression)?.title || undefined }];
    }),
  );
}
