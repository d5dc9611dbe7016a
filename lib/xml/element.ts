/** The names that one step of a path accepts. Undefined accepts any. */
type Step = string[] | undefined;

/** Above this many children, an element remembers what each step found among them. */
const WORTH_REMEMBERING = 64;

/** Where an element stands in its document, or in the item that was cut out of one. */
export interface Place {
  /** Its text is whole once the parser has reached its end. */
  piece: { readonly text: string };
  start: number;
  end: number;
  /** The `xmlns` attributes in force around it, the outer ones through its prototypes. */
  inherited: Readonly<Record<string, string>>;
}

/**
 * An element, read by local names so that no choice of prefixes matters. A path is names joined by "/",
 * where a step may also be "a|b" (either) or "*" (any). Results are in document order.
 */
export class XmlElement {
  readonly #text: string | undefined;
  readonly #attributes: Record<string, string> | undefined;
  readonly #elements: XmlElement[] | undefined;
  readonly #place: Place;
  #found?: Map<Step, XmlElement[]>;

  constructor(
    readonly name: string,
    attributes: Record<string, string> | undefined,
    text: string | undefined,
    elements: XmlElement[] | undefined,
    place: Place,
  ) {
    this.#text = text?.trim() || undefined;
    this.#attributes = attributes;
    this.#elements = elements;
    this.#place = place;
  }

  all(path: string): XmlElement[] {
    let found: XmlElement[] = [this];
    for (const step of stepsOf(path)) {
      const parents = found;
      found = [];
      for (const parent of parents) for (const child of parent.#children(step)) found.push(child);
    }
    return found;
  }

  one(path: string): XmlElement | undefined {
    return this.all(path)[0];
  }

  /** The outermost elements of this name at any depth. */
  descendants(name: string, found: XmlElement[] = []): XmlElement[] {
    for (const child of this.#children(undefined)) {
      if (child.name === name) found.push(child);
      else child.descendants(name, found);
    }
    return found;
  }

  /** The element's own trimmed text, or the first that `path` leads to. Blank text is no text. */
  text(path?: string): string | undefined {
    return path ? this.texts(path)[0] : this.#text;
  }

  texts(path: string): string[] {
    return this.all(path)
      .map((element) => element.text())
      .filter((text) => text !== undefined);
  }

  attribute(localName: string): string | undefined {
    const attributes = this.#attributes;
    for (const name in attributes) {
      if (name.endsWith(localName) && withoutPrefix(name) === localName && !isDeclaration(name))
        return attributes[name] || undefined;
    }
    return undefined;
  }

  /**
   * The element as the source wrote it, made to stand alone. Only the outer namespaces that it uses are
   * declared, so the text does not depend on what else was on the page.
   */
  toXml(omittedChildren?: string): string {
    const { piece, start, end, inherited } = this.#place;
    const document = piece.text;
    let xml = "";
    let from = start;
    for (const child of omittedChildren ? this.all(omittedChildren) : []) {
      xml += document.slice(from, child.#place.start).trimEnd();
      from = child.#place.end;
    }
    xml += document.slice(from, end);

    const inForce: string[] = [];
    for (const name in inherited) inForce.push(name);
    const declarations = inForce
      .filter((name) => this.#attributes?.[name] === undefined && usesNamespace(xml, name))
      .sort()
      .map((name) => ` ${name}="${escapeXml(inherited[name] ?? "")}"`);
    const nameEnd = xml.search(/[\s/>]/);
    return xml.slice(0, nameEnd) + declarations.join("") + xml.slice(nameEnd);
  }

  /**
   * What it says, without how it was written: children and attributes by local name, the latter after "@". GML's
   * ids and the places of schemas are left out, since servers make them up for each reply.
   */
  toTree(): unknown {
    const members = new Map<string, unknown[]>();
    for (const [name, value] of Object.entries(this.#attributes ?? {})) {
      if (isDeclaration(name) || /^gml\w*:id$|[sS]chemaLocation$/.test(name)) continue;
      members.set(`@${withoutPrefix(name)}`, [name.endsWith(":type") ? withoutPrefix(value) : value]);
    }
    for (const child of this.#children(undefined)) {
      const namesakes = members.get(child.name) ?? [];
      namesakes.push(child.toTree());
      members.set(child.name, namesakes);
    }
    const text = this.#text?.replace(/\s+/g, " ");
    return members.size > 0 ? { ...Object.fromEntries(members), "@value": text } : text;
  }

  #children(step: Step): XmlElement[] {
    const children = this.#elements ?? [];
    if (!step) return children;
    const found = this.#found?.get(step) ?? children.filter(({ name }) => step.includes(name));
    // Each of a map server's thousands of layers asks their one group for its extent.
    if (children.length > WORTH_REMEMBERING) (this.#found ??= new Map()).set(step, found);
    return found;
  }
}

export const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

export const isDeclaration = (attribute: string): boolean =>
  attribute === "xmlns" || attribute.startsWith("xmlns:");

/** Not the `entities` package's: originals have always had numeric references, and must stay the same text. */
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
const parsedPaths = new Map<string, Step[]>();

function stepsOf(path: string): Step[] {
  let steps = parsedPaths.get(path);
  if (!steps) {
    steps = path.split("/").map((step) => (step === "*" ? undefined : step.split("|")));
    parsedPaths.set(path, steps);
  }
  return steps;
}
