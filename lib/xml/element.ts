/** Keys that no XML name can take. */
export const TEXT_KEY = "#text";
export const ATTRIBUTES_KEY = "#attributes";

/** An element as xml2js builds it: its children are listed under their local names. */
export interface ParsedNode {
  [TEXT_KEY]?: string;
  [ATTRIBUTES_KEY]?: Record<string, string>;
  [localName: string]: unknown;
}

/** Where an element stands in its document. */
export interface Place {
  document: string;
  start: number;
  end: number;
  /** The `xmlns` attributes in force around it. */
  inherited: Readonly<Record<string, string>>;
}

/**
 * An element, read by local names so that no choice of prefixes matters. A path is names joined by "/",
 * where a step may also be "a|b" (either) or "*" (any). Results are in document order.
 */
export class XmlElement {
  readonly #node: ParsedNode;
  readonly #place: Place;

  constructor(
    readonly name: string,
    node: ParsedNode,
    place: Place,
  ) {
    this.#node = node;
    this.#place = place;
  }

  all(path: string): XmlElement[] {
    let found: XmlElement[] = [this];
    for (const names of stepsOf(path)) {
      const [only] = found;
      if (!only) break;
      found = found.length === 1 ? only.#children(names) : found.flatMap((each) => each.#children(names));
    }
    return found;
  }

  one(path: string): XmlElement | undefined {
    return this.all(path)[0];
  }

  /** The outermost elements of this name at any depth. */
  descendants(name: string): XmlElement[] {
    return this.#children().flatMap((child) => (child.name === name ? child : child.descendants(name)));
  }

  /** The element's own trimmed text, or the first that `path` leads to. Blank text is no text. */
  text(path?: string): string | undefined {
    return path ? this.texts(path)[0] : this.#node[TEXT_KEY]?.trim() || undefined;
  }

  texts(path: string): string[] {
    return this.all(path).flatMap((element) => element.text() ?? []);
  }

  attribute(localName: string): string | undefined {
    const attributes = this.#node[ATTRIBUTES_KEY];
    for (const name in attributes) {
      if (withoutPrefix(name) === localName && !isDeclaration(name))
        return attributes[name]?.trim() || undefined;
    }
    return undefined;
  }

  /**
   * The element as the source wrote it, made to stand alone. Only the outer namespaces that it uses are
   * declared, so the text does not depend on what else was on the page.
   */
  toXml(omittedChildren?: string): string {
    const { document, start, end, inherited } = this.#place;
    let xml = "";
    let from = start;
    for (const child of omittedChildren ? this.all(omittedChildren) : []) {
      xml += document.slice(from, child.#place.start).trimEnd();
      from = child.#place.end;
    }
    xml += document.slice(from, end);

    const declarations = Object.keys(inherited)
      .filter((name) => this.#node[ATTRIBUTES_KEY]?.[name] === undefined && usesNamespace(xml, name))
      .sort()
      .map((name) => ` ${name}="${escapeXml(inherited[name] ?? "")}"`);
    const nameEnd = xml.search(/[\s/>]/);
    return xml.slice(0, nameEnd) + declarations.join("") + xml.slice(nameEnd);
  }

  #children(names?: string[]): XmlElement[] {
    if (names?.length === 1) return (this.#node[names[0] as string] as XmlElement[] | undefined) ?? [];
    return (names ? names.map((name) => this.#node[name]) : Object.values(this.#node))
      .flat()
      .filter((child) => child instanceof XmlElement)
      .sort((a, b) => a.#place.start - b.#place.start);
  }
}

export const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

export const isDeclaration = (attribute: string): boolean =>
  attribute === "xmlns" || attribute.startsWith("xmlns:");

export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A prefix may also stand in a value, as in `xsi:type="gml:TimePeriodType"`. */
function usesNamespace(xml: string, declaration: string): boolean {
  if (declaration === "xmlns") return true;
  const prefix = `${withoutPrefix(declaration)}:`;
  for (let at = xml.indexOf(prefix); at !== -1; at = xml.indexOf(prefix, at + 1)) {
    if (/[<>\s"']/.test(xml.charAt(at - 1))) return true;
  }
  return false;
}

// Paths are written in the code, so this stays small.
const parsedPaths = new Map<string, (string[] | undefined)[]>();

function stepsOf(path: string): (string[] | undefined)[] {
  let steps = parsedPaths.get(path);
  if (!steps) {
    steps = path.split("/").map((step) => (step === "*" ? undefined : step.split("|")));
    parsedPaths.set(path, steps);
  }
  return steps;
}
