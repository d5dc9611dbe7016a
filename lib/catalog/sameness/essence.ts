import { isObject, type JsonObject } from "@/lib/harvesters/shared/loose-json";

/** The names that lead to a value, outermost first. Lists add none. */
export type Path = readonly string[];

export interface Rules {
  isNoise(path: Path, value: unknown): boolean;
  /** Whether a list's order says something. Any other list is a set. */
  isOrdered?(path: Path): boolean;
}

/** A tree of text, in which two records that say the same are equal. */
export type Essence = string | Essence[] | { [name: string]: Essence };

/** Deeper than any real record, and well within the stack. */
const DEEPEST = 200;

/** An RDF predicate goes by the last part of its IRI. */
export const localName = (name: string): string => /[^#/]*$/.exec(name)?.[0] || name;

/** Leaves out noise and blanks, and puts members and sets in one order. */
export function essenceOf(value: unknown, rules: Rules, path: Path = [], depth = 0): Essence | undefined {
  if (value == null || rules.isNoise(path, value)) return undefined;
  if (typeof value !== "object") return String(value).trim() || undefined;
  if (depth > DEEPEST) return JSON.stringify(value);

  if (Array.isArray(value)) {
    const items = value.flatMap((item): Essence[] => {
      const essence = isPair(item)
        ? essenceOf(item.value, rules, [...path, item.key], depth + 1)
        : essenceOf(item, rules, path, depth + 1);
      if (essence === undefined) return [];
      return [isPair(item) ? { key: item.key, value: essence } : essence];
    });
    if (items.length < 2) return items.length > 0 ? items : undefined;
    // Coordinates, rings and ranges.
    const isPositional = value.some((item) => typeof item === "number" || Array.isArray(item));
    return isPositional || rules.isOrdered?.(path) ? items : asSet(items);
  }

  const members = Object.entries(value).flatMap(([name, member]): [string, Essence][] => {
    const essence = essenceOf(member, rules, [...path, name], depth + 1);
    return essence === undefined ? [] : [[name, essence]];
  });
  return members.length > 0 ? Object.fromEntries(members.sort(byFirst)) : undefined;
}

/** As CKAN writes its extras. The key is then the value's name. */
const isPair = (item: unknown): item is { key: string; value: unknown } =>
  isObject(item) &&
  typeof item.key === "string" &&
  "value" in item &&
  Object.keys(item).every((name) => PAIR_MEMBERS.has(name));

const PAIR_MEMBERS = new Set(["key", "value", "id", "package_id", "revision_id", "state"]);

const byFirst = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);

function asSet(items: Essence[]): Essence[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item]))]
    .sort(byFirst)
    .map(([, item]) => item);
}

/** Two states of a record mostly agree part by part, so only the parts that do not are reduced to their essence. */
export function isSameEssence(
  one: unknown,
  other: unknown,
  rules: Rules,
  path: Path = [],
  depth = 0,
): boolean {
  if (one === other) return true;
  const isSameWhole = (): boolean =>
    JSON.stringify(essenceOf(one, rules, path, depth)) ===
    JSON.stringify(essenceOf(other, rules, path, depth));
  if (depth > DEEPEST) return isSameWhole();

  if (Array.isArray(one) && Array.isArray(other) && one.length === other.length) {
    const isSameItem = (item: unknown, index: number): boolean =>
      isPair(item) || isPair(other[index])
        ? JSON.stringify(item) === JSON.stringify(other[index])
        : isSameEssence(item, other[index], rules, path, depth + 1);
    if (one.every(isSameItem)) return true;
    // In XML every element stands in a list, mostly by itself.
    const isLone = one.length === 1 && !isPair(one[0]) && !isPair(other[0]);
    return !isLone && isSameWhole();
  }
  if (!isObject(one) || !isObject(other)) return isSameWhole();

  const isSameMember = (name: string): boolean =>
    one[name] === other[name] ||
    isSameEssence(own(one, name), own(other, name), rules, [...path, name], depth + 1);
  if (
    Object.keys(one).every(isSameMember) &&
    Object.keys(other).every((name) => Object.hasOwn(one, name) || isSameMember(name))
  )
    return true;
  return (rules.isNoise(path, one) || rules.isNoise(path, other)) && isSameWhole();
}

const own = (holder: JsonObject, name: string): unknown =>
  Object.hasOwn(holder, name) ? holder[name] : undefined;
