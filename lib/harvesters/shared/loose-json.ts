// Servers send null, "" or nothing for "no value", and a scalar where a list belongs. These readers take
// all of that, so that one odd field never costs a whole record.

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
