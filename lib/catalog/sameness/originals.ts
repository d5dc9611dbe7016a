import { isObject } from "@/lib/harvesters/shared/loose-json";
import type { OriginalChange } from "@/lib/model/dataset/diff";
import { truncate } from "@/lib/model/text/clean-text";
import { type Essence, essenceOf, isSameEssence, localName, type Rules } from "./essence";

// Originals are compared by what they say, so neither syntax nor a plug-in is needed to read the result.

export interface Original {
  mediaType: string;
  text: string;
}

export async function treeOf({ mediaType, text }: Original): Promise<unknown> {
  try {
    if (mediaType.includes("xml")) return await xmlTree(text);
    if (mediaType.includes("json")) {
      const tree: unknown = JSON.parse(text);
      // SDMX-ML is stored inside JSON.
      const isWrapped = isObject(tree) && typeof tree.artefact === "string";
      return isWrapped ? { ...tree, artefact: await xmlTree(String(tree.artefact)) } : tree;
    }
  } catch {
    // A plug-in's format need not be what its media type says.
  }
  return { line: text.split("\n") };
}

/** Loaded on demand, so that a CKAN harvest never pays for the XML parser. */
let xmlParser: typeof import("@/lib/xml/parse") | undefined;

async function xmlTree(text: string): Promise<unknown> {
  const root = (xmlParser ??= await import("@/lib/xml/parse")).parseXml(text);
  return { [root.name]: root.toTree() };
}

export async function isSameOriginal(before: Original, after: Original, rules: Rules): Promise<boolean> {
  return before.text === after.text || isSameEssence(await treeOf(before), await treeOf(after), rules);
}

const LONGEST_VALUE = 5000;

/** What differs, noise apart, by where it stands in the record. */
export async function diffOriginals(
  before: Original,
  after: Original,
  rules: Rules,
): Promise<OriginalChange[]> {
  const changes: OriginalChange[] = [];

  function visit(was: Essence | undefined, is: Essence | undefined, path: string[]): void {
    if (JSON.stringify(was) === JSON.stringify(is)) return;
    if ([was, is].every((side) => side === undefined || isObject(side))) {
      const [old, fresh] = [was, is].map((side) => new Map(Object.entries(side ?? {})));
      for (const name of new Set([...(old?.keys() ?? []), ...(fresh?.keys() ?? [])]))
        visit(old?.get(name), fresh?.get(name), name === "@value" ? path : [...path, localName(name)]);
    } else if ([was, is].some((side) => Array.isArray(side) && side.some(isObject))) {
      for (const [label, old, fresh] of pairItems(asItems(was), asItems(is)))
        visit(old, fresh, label ? [...path.slice(0, -1), `${path.at(-1) ?? ""} (${label})`] : path);
    } else changes.push({ path: path.join(" / "), before: inWords(was), after: inWords(is) });
  }

  visit(essenceOf(await treeOf(before), rules), essenceOf(await treeOf(after), rules), []);
  return changes;
}

const asItems = (side: Essence | undefined): Essence[] =>
  Array.isArray(side) ? side : side === undefined ? [] : [side];

function inWords(value: Essence | undefined): string | undefined {
  const parts = asItems(value).map((part) => (typeof part === "string" ? part : JSON.stringify(part)));
  return parts.length > 0 ? truncate(parts.join(", "), LONGEST_VALUE) : undefined;
}

function labelOf(item: Essence): string {
  const label = isObject(item) ? (item.key ?? item.name ?? item.id ?? item["@id"]) : undefined;
  return typeof label === "string" ? truncate(label, 60) : "";
}

/** Of the items that only one side has, those of one name are taken to be the same item, changed. */
function pairItems(before: Essence[], after: Essence[]): [string, Essence?, Essence?][] {
  const groups = new Map<string, [Essence[], Essence[]]>();
  for (const [side, own, others] of [
    [0, before, after],
    [1, after, before],
  ] as const) {
    const shared = new Set(others.map((item) => JSON.stringify(item)));
    for (const item of own.filter((one) => !shared.has(JSON.stringify(one)))) {
      const group = groups.get(labelOf(item)) ?? [[], []];
      group[side].push(item);
      groups.set(labelOf(item), group);
    }
  }
  return [...groups].flatMap(([label, [old, fresh]]) =>
    Array.from({ length: Math.max(old.length, fresh.length) }, (_, index): [string, Essence?, Essence?] => [
      label,
      old[index],
      fresh[index],
    ]),
  );
}
