import type { DictionaryField } from "@/lib/model/table/dictionary";
import { ColumnType } from "@/lib/model/table/table";
import { DATE_SPELLINGS, formatted, isKnownFormat } from "./dates";
import { exactDouble, NUMBER_FORMATS, plainNumber } from "./numbers";
import { CELL_MARK, escapePattern, literal, type ValueFormat } from "./value-format";

function booleanFormat(trueWords: string[], falseWords: string[]): ValueFormat {
  const truths = trueWords.map((word) => literal(word.toLowerCase())).join(", ");
  return {
    type: "boolean",
    pattern: [...trueWords, ...falseWords].map(escapePattern).join("|"),
    value: (cell) => `list_contains([${truths}], lower(nullif(trim(${cell}), '')))`,
  };
}

/** Types that the datastore lacks, such as geopoint and duration, are stored as text. */
export function declaredType(field: DictionaryField): ColumnType | undefined {
  if (!field.type || field.type === "any") return undefined;
  return ColumnType.safeParse(field.type.toLowerCase()).data ?? "string";
}

/** A field's strptime format. Table Schema's "default" and "any" name none. */
export function declaredFormat(field: DictionaryField): string | undefined {
  const format = field.format?.replace(/^fmt:/, "");
  const isTemporal = ["date", "time", "datetime"].includes(declaredType(field) ?? "");
  return isTemporal && format && !["default", "any"].includes(format) ? format : undefined;
}

/** The ways in which a field's values may be written, best first. Text needs none. */
export function declaredFormats(field: DictionaryField): ValueFormat[] {
  const type = declaredType(field);
  switch (type) {
    case undefined:
    case "string":
      return [];
    case "boolean":
      return [booleanFormat(field.trueValues ?? ["true", "1"], field.falseValues ?? ["false", "0"])];
    case "year":
      return [{ type, pattern: "\\d{4}", value: (cell) => `TRY_CAST(${cell} AS BIGINT)` }];
    case "integer":
    case "number": {
      const isSpelledOut = field.decimalChar !== undefined || field.groupChar !== undefined;
      const usual = isSpelledOut ? [] : NUMBER_FORMATS.filter((spelling) => spelling.type === type);
      // Under "integer", 1.500 may as well be a decimal that does not belong there.
      return [
        declaredNumber(type, field),
        ...usual.filter((spelling) => type === "number" || !spelling.convention),
      ];
    }
    default: {
      const format = declaredFormat(field);
      if (!format) return DATE_SPELLINGS.filter((spelling) => spelling.type === type);
      return isKnownFormat(format) ? [formatted(type, [format])] : [];
    }
  }
}

/** A declared number may have a plus sign or leading zeros: its publisher has said that it is no code. */
function declaredNumber(type: "integer" | "number", field: DictionaryField): ValueFormat {
  const { groupChar = "", decimalChar = groupChar === "." ? "," : "." } = field;
  const group = escapePattern(groupChar);
  // Indian numbers group by two, but end in three digits like all others.
  const whole = group ? `\\d+(?:(?:${group}\\d{2,3})*${group}\\d{3})?` : "\\d+";
  const point = escapePattern(decimalChar);
  const number =
    type === "integer" ? whole : `(?:${whole}(?:${point}\\d*)?|${point}\\d+)(?:e[-+]?[0-2]?\\d{1,2})?`;
  // What `bareNumber: false` lets stand around a number: units and currency signs, but no sign or bracket.
  const unit = field.bareNumber === false ? `[^-+−(\\d.,${CELL_MARK}]*` : "";
  const bare = (cell: string): string =>
    unit ? `regexp_replace(${cell}, ${literal(`^${unit}|${unit}$`)}, '', 'g')` : cell;
  return {
    type,
    pattern: `${unit}[-+]?${number}${unit}`,
    value(cell) {
      const text = plainNumber(bare(cell), groupChar, decimalChar);
      return type === "integer" ? `TRY_CAST(${text} AS BIGINT)` : exactDouble(text);
    },
  };
}
