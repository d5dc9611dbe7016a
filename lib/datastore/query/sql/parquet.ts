import { columnOf, type Query } from "../query";
import { Bindings, type Statement } from "./bindings";
import { outputColumn, selectSql } from "./select";

export function parquetStatement(query: Query, file: string): Statement {
  const bindings = new Bindings();
  const columns = query.select.map(({ name, expression }, index) => {
    const zone = columnOf(expression)?.utc ? " AT TIME ZONE 'UTC'" : "";
    // The one place where a name must be SQL: a column's name cannot be bound.
    return `${outputColumn(index)}${zone} AS "${name.replaceAll('"', '""').replaceAll("\0", "")}"`;
  });
  const rows = `SELECT ${columns.join(", ")} FROM (${selectSql(query, bindings)})`;
  const options = "FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1";
  return bindings.statement(`COPY (${rows}) TO (${bindings.bind(file)}) (${options})`);
}
