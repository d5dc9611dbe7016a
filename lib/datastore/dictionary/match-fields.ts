import type { Dictionary, DictionaryField } from "@/lib/model/table/dictionary";
import { columnName, columnNames } from "../csv/column-names";

type Round = [columnKeys: string[], keyOf: (field: DictionaryField) => string | undefined];

/** Each column's field, if it has one. Exact names match first, then cleaned names, then titles. */
export function matchFields(
  dictionary: Dictionary | undefined,
  headers: string[],
): (DictionaryField | undefined)[] {
  const names = columnNames(headers);
  const matched = headers.map((): DictionaryField | undefined => undefined);
  const free = new Set(dictionary?.fields);

  // Under the headers "A" and "a", a field "a" may mean either. The other fields show which.
  const hits = (keys: string[]): number => [...free].filter((field) => keys.includes(field.name)).length;
  const exact = hits(names) > hits(headers) ? [names, headers] : [headers, names];
  const rounds: Round[] = [
    ...exact.map((keys): Round => [keys, (field) => field.name]),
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
