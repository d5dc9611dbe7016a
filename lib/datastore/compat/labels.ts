import type { Column } from "@/lib/model/table/table";

/** Calls each column by its header where that is usable and unique, and otherwise by its name. */
export function labelsOf(columns: Column[], isUsable: (header: string) => boolean = Boolean): string[] {
  const taken = new Set<string>();
  const claim = (label: string): string | undefined =>
    taken.has(label) ? undefined : taken.add(label) && label;
  const claimFreely = (label: string): string => claim(label) ?? claimFreely(`${label}_`);
  const headers = columns.map(({ header }) => (isUsable(header) ? claim(header) : undefined));
  return columns.map(({ name }, index) => headers[index] ?? claimFreely(name));
}
