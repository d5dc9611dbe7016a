import type { Generated, Insertable } from "kysely";
import type { Prisma } from "./generated/sqlite/client";

type Model = Prisma.TypeMap["model"];

export type TableName = keyof Model;
export type RowOf<Table extends TableName> = Model[Table]["payload"]["scalars"];

type NewRowOf<Table extends TableName> = Extract<
  Model[Table]["operations"]["createMany"]["args"]["data"],
  unknown[]
>[number];

/** Prisma makes up a row's UUID and its times, so SQL that inserts one must bring its own. */
type IsMadeByPrisma<Name, Value> = [Value] extends [Date]
  ? true
  : [Name, Value] extends ["id", string]
    ? true
    : false;

type Columns<Row, NewRow> = {
  [Name in keyof Row]: IsMadeByPrisma<Name, Row[Name]> extends true
    ? Row[Name]
    : undefined extends NewRow[Name & keyof NewRow]
      ? Generated<Row[Name]>
      : Row[Name];
};

/** The schema as Kysely sees it. It comes from Prisma's types, so a renamed column fails the type check. */
export type Tables = { [Table in TableName]: Columns<RowOf<Table>, NewRowOf<Table>> };

export type NewRow<Table extends TableName> = Insertable<Tables[Table]>;

/** TypeScript lets a row have more members than its type, so an optional column's old name would pass. */
export type WithOnlyColumnsOf<Table extends TableName, Row> = Row & {
  [Name in Exclude<keyof Row, keyof RowOf<Table>>]: never;
};
