import type { AccessTable, Attempt } from "./table";

const areas = import.meta.glob<{ default?: AccessTable }>(["./*.ts", "!./*.test.ts"], { eager: true });
export const accessCases = Object.values(areas).flatMap((area) => Object.entries(area.default ?? {}));

export function lineFor(name: string, { params = {}, query }: Attempt) {
  const line = name.replace(/\{(\w+)\}/g, (_, parameter) => encodeURIComponent(params[parameter] ?? "none"));
  return `${line}?${new URLSearchParams(query)}`;
}
