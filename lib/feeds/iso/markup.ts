import { decodeXML } from "entities";
import { withoutPrefix } from "@/lib/xml/element";

const START_TAG = /<([^\s/>]+)[^>"']*(?:(?:"[^"]*"|'[^']*')[^>"']*)*>/y;
const ATTRIBUTE = /\s([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;

/**
 * An element's text, cut into its children only when they are asked for. Parsing a record would cost many times
 * as much as all else that a page does with it. The text must be well formed, with no comments or CDATA.
 */
export class Markup {
  readonly qualifiedName: string;
  readonly name: string;
  startTag: string;
  #content: string | Markup[];

  constructor(xml: string) {
    [this.startTag, this.qualifiedName] = startTagAt(xml, 0);
    this.name = withoutPrefix(this.qualifiedName);
    this.#content = xml.slice(this.startTag.length, xml.lastIndexOf("<"));
  }

  /** A path is local names joined by "/", where "*" is any. */
  all(path: string): Markup[] {
    let found: Markup[] = [this];
    for (const step of path.split("/")) {
      const parents = found;
      found = [];
      for (const parent of parents)
        for (const child of parent.#children()) if (step === "*" || child.name === step) found.push(child);
    }
    return found;
  }

  /** Empty for an element that has children. */
  get text(): string {
    const content = this.#content;
    return typeof content === "string" && !content.includes("<") ? decodeXML(content).trim() : "";
  }

  get attributes(): [qualifiedName: string, value: string][] {
    if (!this.startTag.includes("=")) return [];
    return Array.from(this.startTag.matchAll(ATTRIBUTE), ([, name = "", double, single]) => [
      name,
      decodeXML(double ?? single ?? "").trim(),
    ]);
  }

  attribute(localName: string): string | undefined {
    return this.attributes.find(([name]) => withoutPrefix(name) === localName)?.[1] || undefined;
  }

  /** The element that a property wraps. */
  get value(): Markup | undefined {
    return this.#children()[0];
  }

  /** Adds markup after the last child that `order` does not put behind `name`. */
  add(name: string, markup: string, order: readonly string[]): void {
    const earlier = order.slice(0, order.indexOf(name) + 1);
    const children = this.#children();
    const last = children.findLastIndex((child) => earlier.includes(child.name));
    this.#content = children.toSpliced(last + 1, 0, ...elementsIn(markup));
  }

  /** Puts markup in the place of all children of a name, and returns those. */
  replace(name: string, markup: string, order: readonly string[]): Markup[] {
    const old = this.all(name);
    this.#content = this.#children().filter((child) => child.name !== name);
    this.add(name, markup, order);
    return old;
  }

  toString(): string {
    const content = typeof this.#content === "string" ? this.#content : this.#content.join("");
    return content
      ? `${this.startTag.replace(/\/>$/, ">")}${content}</${this.qualifiedName}>`
      : this.startTag.replace(/\/?>$/, "/>");
  }

  #children(): Markup[] {
    const content = this.#content;
    if (typeof content !== "string") return content;
    const children = elementsIn(content);
    // An element that holds text has no children to change.
    if (children.length > 0) this.#content = children;
    return children;
  }
}

function elementsIn(xml: string): Markup[] {
  const elements: Markup[] = [];
  for (let start = xml.indexOf("<"); start !== -1;) {
    const end = endOf(xml, start);
    elements.push(new Markup(xml.slice(start, end)));
    start = xml.indexOf("<", end);
  }
  return elements;
}

function startTagAt(xml: string, start: number): [tag: string, qualifiedName: string] {
  START_TAG.lastIndex = start;
  const [tag, name] = START_TAG.exec(xml) ?? [];
  if (!tag || !name) throw new Error("No element starts here.");
  return [tag, name];
}

/** Only elements of the same name can hide an end tag, so no others are looked at. */
function endOf(xml: string, start: number): number {
  const [tag, name] = startTagAt(xml, start);
  let at = start + tag.length;
  for (let depth = tag.endsWith("/>") ? 0 : 1; depth > 0;) {
    const found = xml.indexOf(name, at);
    if (found === -1) throw new Error(`${name} is never closed.`);
    at = found + name.length;
    if (!/[\s/>]/.test(xml.charAt(at))) continue;
    if (xml.startsWith("</", found - 2)) {
      at = xml.indexOf(">", at) + 1;
      depth--;
    } else if (xml[found - 1] === "<" && !startTagAt(xml, found - 1)[0].endsWith("/>")) depth++;
  }
  return at;
}
