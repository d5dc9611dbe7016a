import { editedFields } from "@/lib/client/use-seen";
import type { FormValues } from "./values";

/** The form after a colleague has saved `theirs`: all of their changes, under those that were typed here. */
export function mergeValues(opened: FormValues, typed: FormValues, theirs: FormValues): FormValues {
  const merged = { ...theirs, ...editedFields(opened, typed) };
  const isLocked = (field: FormValues["lockedFields"][number]): boolean =>
    (opened.lockedFields.includes(field) === typed.lockedFields.includes(field)
      ? theirs
      : typed
    ).lockedFields.includes(field);
  const lockedFields = [...new Set([...theirs.lockedFields, ...typed.lockedFields])].filter(isLocked);

  // One protocol's options mean nothing to another.
  if (typed.protocol !== theirs.protocol) {
    const { options } = merged.protocol === typed.protocol ? typed : theirs;
    return { ...merged, lockedFields, options };
  }
  const cleared = Object.fromEntries(Object.keys(opened.options).map((name) => [name, undefined]));
  const options = { ...theirs.options, ...editedFields(opened.options, { ...cleared, ...typed.options }) };
  return { ...merged, lockedFields, options };
}
