import type { ColumnType } from "./table";

export const TYPE_NAMES: Record<ColumnType, string> = {
  string: "Text",
  integer: "Whole number",
  number: "Number",
  boolean: "True or false",
  date: "Date",
  time: "Time",
  datetime: "Date and time",
  year: "Year",
};
