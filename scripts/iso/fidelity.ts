import { parseXml } from "@/lib/xml/parse";
import type { Fate } from "../dcat/fidelity";

export type Standard = "ISO 19139" | "ISO 19115-2" | "ISO 19115-3";

/** Undefined for an original that is no ISO record. */
export function standardOf(original: string): Standard | undefined {
  const [, prefix, name] = /<(?:([\w.-]+):)?(\w*M[DI]_Metadata)[\s>]/.exec(original) ?? [];
  if (!name || !original.startsWith("<")) return undefined;
  if (new RegExp(`xmlns${prefix ? `:${prefix}` : ""}="[^"]*19115/-3`).test(original)) return "ISO 19115-3";
  return name === "MI_Metadata" ? "ISO 19115-2" : "ISO 19139";
}

const COUNTED_ATTRIBUTES = ["@value", "@codeListValue", "@href", "@uuidref"];

/** Each text, code and link, by the properties that lead to it. Classes are left out, as profiles rename them. */
function valuesOf(tree: unknown, path = ""): [path: string, value: string][] {
  if (typeof tree === "string") return [[path, tree]];
  if (Array.isArray(tree)) return tree.flatMap((item) => valuesOf(item, path));
  return Object.entries(tree ?? {}).flatMap(([name, part]) => {
    if (name.startsWith("@") && !COUNTED_ATTRIBUTES.includes(name)) return [];
    const isStep = /^[a-z]/.test(name) || (name.startsWith("@") && name !== "@value");
    return valuesOf(part, isStep ? `${path}/${name}` : path);
  });
}

/** The source's `dateStamp` gives way to ours, and goes into a sentence. */
const isNoted = ([path, note]: [string, string], property: string, value: string): boolean =>
  path === "/metadataMaintenance/maintenanceNote" &&
  /^\/date(?:Stamp|Info)/.test(property) &&
  note.endsWith(` ${value}.`);

/** What became of each value of an original. One that stands twice must go out twice, and in one place once. */
export function isoFatesOf(original: string, published: string): { property: string; fate: Fate }[] {
  const unclaimed = valuesOf(parseXml(published).toTree());
  const claim = (matches: (one: [string, string]) => boolean): boolean => {
    const index = unclaimed.findIndex(matches);
    if (index !== -1) unclaimed.splice(index, 1);
    return index !== -1;
  };
  // A series' own record stands inside its aggregate.
  const values = valuesOf(parseXml(original).toTree()).map(
    ([path, value]) => [path.replace(/^\/seriesMetadata/, ""), value] as const,
  );
  const same = values.map(([path, value]) => claim((one) => one[0] === path && one[1] === value));
  return values.map(([property, value], index) => ({
    property,
    fate: same[index]
      ? "same"
      : claim((one) => one[1] === value || isNoted(one, property, value))
        ? "moved"
        : "lost",
  }));
}
