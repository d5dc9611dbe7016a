// Apart from field-diff.tsx, because every page loads this and only some need its diff library.
import type { Translate } from "@/lib/client/translate";
import { truncate } from "@/lib/model/text/clean-text";

/** Lists and objects become one line for each value, so that a change marks only its own line. */
export function linesOf(value: unknown, path = ""): string {
  if (value == null) return "";
  if (typeof value !== "object") return `${path && `${path}: `}${value}\n`;
  if (Array.isArray(value)) {
    if (typeof value[0] === "number") return linesOf(value.join(", "), path);
    const between = typeof value[0] === "object" ? "\n" : "";
    return value.map((item) => linesOf(item, path)).join(between);
  }
  return Object.entries(value)
    .map(([name, item]) => linesOf(item, `${path} ${labelOf(name, item)}`.trim()))
    .join("");
}

/** Kept statements are JSON-LD. A reader needs the last word of each predicate, and none of the syntax. */
function labelOf(name: string, item: unknown): string {
  if (name === "@id" || name === "@value" || (name === "statements" && typeof item === "object")) return "";
  return Array.isArray(item) ? name.replace(/^https?:.*[/#](?=.)/, "") : name;
}

export function inWords(t: Translate, value: unknown, longest = 600): string {
  if (typeof value === "boolean") return value ? t("common.yes") : t("common.no");
  return truncate(linesOf(value).trim(), longest) || t("common.none");
}
