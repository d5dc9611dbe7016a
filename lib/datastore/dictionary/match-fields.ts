import type { Dictionary, DictionaryField } from "@/lib/model/dictionary";
import { columnName, columnNames } from "../csv/column-names";

/** Each column's field, if it has one. Exact names match first, then cleaned names, then titles. */
export function matchFields(
  dictionary: Dictionary | undefined,
  headers: string[],
): (DictionaryField | undefined)[] {
  const names = columnNames(headers);
  const matched = headers.map((): DictionaryField | undefined => undefined);
  const free = new Set(dictionary?.fields);

  const rounds: [columnKeys: string[], keyOf: (field: DictionaryField) => string | undefined][] = [
    [headers, (field) => field.name],
    [names, (field) => field.name],
    [names, (field) => columnName(field.name)],
    [headers, (field) => field.title],
  ];
  for (const [columnKeys, keyOf] of rounds) {
    for (const field of free) {
      const key = keyOf(field);
      const column = key ? columnKeys.findIndex((other, index) => other === key && !matched[index]) : -1;
      if (column < 0) continue;
      matched[column] = field;
      free.delete(field);
    }
  }
  return matched;
}
