import { message, type Message } from "@/lib/messages/message";
import type { DictionaryField } from "@/lib/model/table/dictionary";
import type { Misfit } from "@/lib/model/table/table";
import { shortened } from "../import-error";
import type { StoredColumn, StoredReport, StoredVersion } from "../table-record";
import { isKnownFormat } from "../types/dates";
import { declaredFormat, declaredType } from "../types/declared-formats";
import { matchFields } from "./match-fields";
import type { ResolvedDictionary } from "./resolve-dictionary";

/** How a dictionary fits a version. Null when none has anything to say about it. */
export function reportOn(
  { columns, misfits = [] }: StoredVersion,
  resolved: ResolvedDictionary | undefined,
  failure: Message | undefined,
): StoredReport | null {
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

function faultIn(matched: DictionaryField[]): Message | undefined {
  if (matched.length === 0) return message("datastore.dictionary.noneMatch");
  const format = matched.map(declaredFormat).find((format) => format && !isKnownFormat(format));
  return format ? message("datastore.dictionary.badFormat", { format: shortened(format) }) : undefined;
}

/** A type that every value fits, but in two ways. */
function doubtIn(
  fields: (DictionaryField | undefined)[],
  columns: StoredColumn[],
  misfits: Misfit[],
): Message | undefined {
  const column = columns.find(({ name, type }, index) => {
    const declared = fields[index] && declaredType(fields[index]);
    return declared && declared !== type && !misfits.some((misfit) => misfit.column === name);
  });
  return column && message("datastore.dictionary.needsFormat", { column: column.name });
}
