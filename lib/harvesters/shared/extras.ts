import { asList, asTexts, holdsSomething, type JsonObject } from "./loose-json";

/** Every member that was not `read` and has something to say. A list of words is joined, and the rest is JSON. */
export function extrasOf(holder: JsonObject, read: ReadonlySet<string>): Record<string, string> {
  const extras: Record<string, string> = Object.create(null);
  for (const name in holder) {
    const value = holder[name];
    if (read.has(name) || !holdsSomething(value)) continue;
    const isPlain = asList(value).every((item) => typeof item !== "object");
    extras[name] = isPlain ? asTexts(value).join(", ") : JSON.stringify(value);
  }
  return extras;
}

/** A set of names, written as a paragraph. */
export const namesIn = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));
