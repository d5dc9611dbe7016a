import type { Translation } from "@/lib/model/dataset/dataset";
import type { FieldChange } from "@/lib/model/dataset/diff";

type Translations = Record<string, Translation>;

/** A text in a known language also stands among the translations. A change to it need be read only once. */
export function withoutEchoes(changes: readonly FieldChange[]): FieldChange[] {
  const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);
  return changes.flatMap((change) => {
    if (change.field !== "translations") return change;
    const [before, after] = [change.before, change.after].map((all) => structuredClone(all ?? {})) as [
      Translations,
      Translations,
    ];
    for (const [language, was] of Object.entries(before)) {
      const is = after[language];
      for (const field of ["title", "description", "keywords"] as const) {
        const main = changes.find((other) => other.field === field);
        if (!is || !main || !same([was[field], is[field]], [main.before, main.after])) continue;
        was[field] = is[field] = undefined;
      }
    }
    return same(before, after) ? [] : { ...change, before, after };
  });
}
