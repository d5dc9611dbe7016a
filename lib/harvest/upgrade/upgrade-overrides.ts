import { applyOverrides, parseOverrides } from "@/lib/catalog/read-document";
import { type DatasetDocument, DatasetField } from "@/lib/model/dataset/dataset";
import { isBlank } from "@/lib/model/dataset/diff";
import { ONCE_EXTRAS } from "@/lib/model/dataset/version";
import type { Reading } from "./reread-revisions";

/** Anything shorter turns up in other fields by chance. */
const SHORTEST_TELLING = 4;

/**
 * What a curator hid stays hidden, whichever field now holds it: such a field keeps the value that it showed.
 * Takes and returns a dataset's overrides column. `shown` is the document that they lay over.
 */
export function upgradeOverrides(
  stored: string | null,
  readings: readonly Reading[],
  shown: DatasetDocument | undefined,
): string | null {
  if (!stored) return null;
  const overrides = parseOverrides(stored);
  const exposed = readings
    .flatMap((reading) => exposedFields(reading, stored))
    .filter((field) => !(field in overrides));
  if (exposed.length === 0) return stored;

  const visible = shown && applyOverrides(shown, stored);
  const added = exposed.map((field) => [field, isBlank(visible?.[field]) ? null : visible?.[field]]);
  return JSON.stringify({ ...overrides, ...Object.fromEntries(added) });
}

function exposedFields({ before, after }: Reading, overrides: string): readonly DatasetField[] {
  const was = applyOverrides(before, overrides);
  const extras = Object.entries(before.extras ?? {}).filter(([name, value]) => was.extras?.[name] !== value);
  // A later harvest may map what could not be read now.
  if (!after) return extras.length > 0 ? ONCE_EXTRAS : [];

  const is = applyOverrides(after, overrides);
  const known = textsIn(was).join("\n");
  const hidden = [...textsIn(before), ...extras.flatMap(([, value]) => partsOf(value))].filter(
    (text) => text.length >= SHORTEST_TELLING && !known.includes(text),
  );
  const hasMoved = extras.some(([name, value]) => after.extras?.[name] !== value);
  return [
    // An extra may have changed its form on the way, as a code does that becomes a URI.
    ...ONCE_EXTRAS.filter((field) => hasMoved && !isBlank(is[field])),
    ...DatasetField.options.filter((field) =>
      textsIn(is[field]).some((text) => hidden.some((secret) => text.includes(secret))),
    ),
  ];
}

/** An extra may be a list, in words or in JSON. */
const partsOf = (value: string): string[] => value.split(/[;,"[\]{}\\\n]/).map((part) => part.trim());

function textsIn(value: unknown): string[] {
  if (value == null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(textsIn) : [String(value)];
}
