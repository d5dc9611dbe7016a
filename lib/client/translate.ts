import type { useTranslations } from "next-intl";

/** For a function that is no component, and so is handed its caller's `t`. */
export type Translate = ReturnType<typeof useTranslations<never>>;

export function keysOf<Key extends string>(table: Record<Key, unknown>): Key[] {
  return Object.keys(table) as Key[];
}
