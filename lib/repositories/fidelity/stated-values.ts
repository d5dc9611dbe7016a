import { type Essence, essenceOf, localName, type Rules } from "@/lib/catalog/sameness/essence";
import { type Original, treeOf } from "@/lib/catalog/sameness/originals";
import { isObject } from "@/lib/harvesters/shared/loose-json";
import { nameOf } from "@/lib/vocabulary/namespaces";

export interface StatedValue {
  /** The names that lead to it, such as "resources / format". */
  property: string;
  /** The last of them. */
  name: string;
  text: string;
}

/** These say how to read a value, and are none themselves. */
const SYNTAX = /^@(?:context|type|language|lang|locale|codeList|codeSpace|nilReason|actuate|show)$/;
/** An extra, as CKAN and as schema.org write it. */
const PAIRS = [
  ["key", "value"],
  ["schema:name", "schema:value"],
] as const;
const ISO_RECORD = /^M[DI]_Metadata$/;

const RULES: Rules = { isNoise: (path) => SYNTAX.test(path.at(-1) ?? ""), isOrdered: () => true };

/** Every value in a record, be it a source's or one that goes out. */
export async function statedValues(record: Original): Promise<StatedValue[]> {
  const values: StatedValue[] = [];

  function visit(node: Essence | undefined, property: string, name: string, isIso: boolean): void {
    const below = (member: Essence | undefined, key: string): void =>
      visit(member, property ? `${property} / ${key}` : key, key, isIso);

    if (node === undefined) return;
    if (typeof node === "string") {
      const list = listIn(node);
      if (list) visit(list, property, name, isIso);
      else values.push({ property, name, text: node });
    } else if (Array.isArray(node)) {
      for (const item of node) visit(item, property, name, isIso);
    } else {
      const pair = PAIRS.find((names) => Object.keys(node).length === 2 && names.every((one) => one in node));
      if (pair) return below(node[pair[1]], String(node[pair[0]]));
      for (const [key, member] of Object.entries(node)) {
        // Beside a code, the text is only its label.
        if (key === "@value" && "@codeListValue" in node) continue;
        // ISO puts an element for its type between each property and its value.
        if (ISO_RECORD.test(key) || (isIso && /^[A-Z]/.test(key))) visit(member, property, name, true);
        else if (property && isContent(key, node)) visit(member, property, name, isIso);
        else below(member, key.includes("://") ? (nameOf(key) ?? localName(key)) : key);
      }
    }
  }

  const tree = essenceOf(await treeOf(record), RULES);
  const [root, ...others] = isObject(tree) ? Object.keys(tree) : [];
  // Every path through an XML document would begin with its root.
  if (isObject(tree) && root && others.length === 0 && record.mediaType.includes("xml"))
    visit(typeof tree[root] === "string" ? tree : tree[root], "", "", ISO_RECORD.test(root));
  else visit(tree, "", "", false);
  return values;
}

/** Whether a member is its parent's own value, as the `@id` of a bare link in JSON-LD is. XML's attributes are lists. */
const isContent = (key: string, parent: Record<string, Essence>): boolean =>
  key === "@value" ||
  key === "@codeListValue" ||
  (key === "@id" && typeof parent[key] === "string" && Object.keys(parent).length === 1);

/** CKAN's extras are text, so it writes a list in one as JSON. */
function listIn(text: string): Essence | undefined {
  if (!/^\[\s*["{]/.test(text)) return undefined;
  try {
    return essenceOf(JSON.parse(text), RULES);
  } catch {
    return undefined;
  }
}
