import type { DictionaryField } from "@/lib/model/dictionary";
import type { Column, DictionaryReport, Misfit } from "@/lib/model/table";
import { quoted } from "../import-error";
import type { StoredVersion } from "../table-record";
import { isKnownFormat } from "../types/dates";
import { declaredFormat, declaredType } from "../types/declared-spellings";
import { matchFields } from "./match-fields";
import type { ResolvedDictionary } from "./resolve-dictionary";

/** How a dictionary fits a version. Null when none has anything to say about it. */
export function reportOn(
  { columns, misfits = [] }: StoredVersion,
  resolved: ResolvedDictionary | undefined,
  failure: string | undefined,
): DictionaryReport | null {
  const headers = columns.map((column) => column.header);
  const fields = matchFields(resolved?.dictionary, headers);
  const matched = fields.filter((field) => field !== undefined);
  // The site's dictionary describes many tables, so most of its fields are not meant for this one.
  const meant = resolved?.source === "site" ? matched : (resolved?.dictionary.fields ?? []);
  if (!failure && meant.length === 0) return null;

  return {
    source: resolved?.source ?? "linked",
    matched: matched.length,
    unmatched: meant.filter((field) => !matched.includes(field)).map((field) => field.name),
    misfits,
    error: failure ?? faultIn(matched) ?? doubtIn(fields, columns, misfits),
  };
}

function faultIn(matched: DictionaryField[]): string | undefined {
  if (matched.length === 0) return "None of the dictionary's fields names a column of this table.";
  const format = matched.map(declaredFormat).find((format) => format && !isKnownFormat(format));
  return format && `${quoted(format)} is not a date format such as %d/%m/%Y.`;
}

/** A type that every value fits, but in two ways. */
function doubtIn(
  fields: (DictionaryField | undefined)[],
  columns: Column[],
  misfits: Misfit[],
): string | undefined {
  const column = columns.find(({ name, type }, index) => {
    const declared = fields[index] && declaredType(fields[index]);
    return declared && declared !== type && !misfits.some((misfit) => misfit.column === name);
  });
  return column && `The values of ${column.name} can be read in two ways, so its field needs a format.`;
}
