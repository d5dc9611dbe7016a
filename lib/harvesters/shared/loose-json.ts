import { message } from "../../messages/message";
import { RecordError } from "../../model/errors";
import { isUnfilled } from "../../model/text/placeholders";

// Servers send null, "" or nothing for "no value", and a scalar where a list belongs. These readers take
// all of that, so that one odd field does not cost a whole record unless files depend on it.

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value == null ? [] : [value];
}

export function asObjects(value: unknown): JsonObject[] {
  return asList(value).filter(isObject);
}

export function asText(value: unknown): string | undefined {
  if (typeof value === "string") return value.trim() || undefined;
  return typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
}

export function asTexts(value: unknown): string[] {
  return asList(value).flatMap((item) => asText(item) ?? []);
}

export function asNumber(value: unknown): number | undefined {
  const number = typeof value === "number" ? value : Number(asText(value));
  return Number.isFinite(number) ? number : undefined;
}

/** Whether there is anything to lose. Blanks, empty lists and a node's bare type are not. */
export function holdsSomething(value: unknown): boolean {
  if (typeof value === "string") return !/^\s*(?:\[\]|\{\})?\s*$/.test(value) && !isUnfilled(value);
  if (typeof value !== "object" || value === null) return Boolean(value);
  return Object.entries(value).some(([key, part]) => key !== "@type" && holdsSomething(part));
}

type Shape = "address" | "object" | "objects" | "links" | "assets" | "distribution";

/** For what a reader made nothing of. Unless it is blank the record fails, so its dataset keeps its files. */
export function requireBlank(value: unknown, field: string, expected: Shape): undefined {
  if (holdsSomething(value))
    throw new RecordError(message("harvesters.wrongShape", { field, expected }), field);
}

/** Like `asObjects`, for a list that no item may drop out of unnoticed. */
export function requireObjects(value: unknown, field: string): JsonObject[] {
  for (const item of asList(value)) if (!isObject(item)) requireBlank(item, field, "objects");
  return asObjects(value);
}
