import { checkNesting } from "../../query/limits";
import type { Condition, Output, Query, Sort } from "../../query/query";
import type { ServedTable } from "../../served-table";
import { fieldsOf, findField, requireField } from "./fields";
import { translateFilters } from "./filters";
import { blaming, type Selection } from "./parameters";
import { textSearch } from "./text-search";

/** A search ranks its rows. A dump keeps them in file order. */
export function translateSelection(
  selection: Selection,
  table: ServedTable,
  { ranked }: { ranked: boolean },
): Query {
  const { filters, distinct, limit, offset } = selection;
  const stored = fieldsOf(table);
  const searches = blaming("q", () => searchesOf(selection, stored));
  const ranks = searches
    .map(({ rank }) => rank)
    .filter(({ name }) => ranked && !distinct && !findField(stored, name));
  const fields = [...stored, ...ranks];

  const chosen = blaming("fields", () =>
    itemsOf(selection.fields, fields).map((id) => ({ ...requireField(fields, id), name: id })),
  );
  const select = chosen.length > 0 ? chosen : fields;
  const sorts = blaming("sort", () => itemsOf(selection.sort, fields).map((item) => sortOf(item, fields)));
  const where = searches.map(({ condition }) => condition);
  if (filters) {
    blaming("filters", () => {
      checkNesting(filters);
      where.unshift(translateFilters(filters, stored));
    });
  }
  return {
    table,
    select,
    where,
    groupBy: distinct ? select.map(({ expression }) => expression) : [],
    sorts: sorts.length > 0 ? sorts : ranks.map(({ expression }) => ({ by: expression, descending: true })),
    limit,
    offset,
  };
}

function searchesOf(selection: Selection, fields: Output[]): { condition: Condition; rank: Output }[] {
  const { q = "", full_text = "" } = selection;
  const everywhere = [full_text, typeof q === "string" ? q : ""].map((text) => text.trim()).filter(Boolean);
  const wanted = [
    { name: "rank", text: everywhere.join(selection.plain === false ? " & " : " "), within: fields.slice(1) },
    ...Object.entries(typeof q === "string" ? {} : q).map(([id, text]) => ({
      name: `rank ${id}`,
      text: text.trim(),
      within: [requireField(fields, id)],
    })),
  ];
  return wanted
    .filter(({ text }) => text)
    .map(({ name, text, within }) => {
      const { condition, rank } = textSearch(
        text,
        within.map(({ expression }) => expression),
        selection,
      );
      return { condition, rank: { name, expression: rank } };
    });
}

/** A list, or text with commas between the items. A field's own id may hold a comma. */
function itemsOf(given: string | string[] = [], fields: Output[]): string[] {
  if (Array.isArray(given)) return [...new Set(given)];
  if (findField(fields, given)) return [given];
  const items = given.match(/(?:"[^"]*"|[^,])+/g) ?? [];
  return [...new Set(items.flatMap((item) => item.trim().replace(/^"([^"]*)"$/, "$1") || []))];
}

function sortOf(item: string, fields: Output[]): Sort {
  const whole = findField(fields, item);
  if (whole) return { by: whole.expression };

  const [, id = "", direction, nulls] =
    /^"?(.*?)"?(?: {1,9}(asc|desc))?(?: {1,9}nulls {1,9}(first|last))?$/is.exec(item.trim()) ?? [];
  const descending = direction?.toLowerCase() === "desc";
  // To PostgreSQL an empty cell is more than any other.
  const emptyFirst = nulls ? nulls.toLowerCase() === "first" : descending;
  return { by: requireField(fields, id).expression, descending, emptyFirst };
}
