import { Parser } from "xml2js";
import { maxPieceLength, pastSetting, pieceTooLarge, scaledLimit } from "@/lib/http/limits";
import { type Message, message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { excerptOf } from "@/lib/model/text/excerpt";
import { isDeclaration, type Place, withoutPrefix, XmlElement } from "./element";
import { repairCharacters } from "./repair";

/** Real ISO records nest about 20 deep. */
export const MAX_DEPTH = 100;
/** Bounds the memory that one tree can take. */
const MAX_NODES = 1_000_000;
const MAX_ATTRIBUTES = 500;
/** Leaves room for a logo written into an attribute. */
const OVERLONG_TAG = /<[^!?<>][^<>]{2000000}/;

const WEB_PAGE = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype\s+html|html|head|body)[\s>]/i;

/**
 * The documented members of `sax`, which xml2js keeps in the undocumented `saxParser`. They are only read
 * and called. xml2js has no option that tells where an element stands, or that takes a document in parts.
 */
interface Tokeniser {
  position: number;
  startTagPosition: number;
  tag: { attributes: Record<string, string> };
  write(text: string): void;
}

/** An element as xml2js builds it. An item leaves a gap among its parent's children. */
interface ParsedNode {
  text?: string;
  children?: (XmlElement | undefined)[];
}

/** The document less its items, or one item less those inside it. */
interface Piece {
  text: string;
  /** Its elements and attributes. */
  nodes: number;
  /** An item's place in document order. One that is dropped has none. */
  number?: number;
}

interface OpenElement extends Omit<Place, "end"> {
  piece: Piece;
  qualifiedName: string;
  attributes: Record<string, string> | undefined;
  declared: Place["inherited"];
}

/** An element that was taken out of its document. */
export interface CutItem extends Piece, Pick<Place, "inherited"> {
  element: XmlElement;
  number: number;
  /** The number of the item that it lay in. */
  parent: number | undefined;
  /** The name of the element that it lay in. */
  list: string;
}

export interface Cutter {
  /** Whether to take an element out of the tree, by the local names from the root down to it. */
  choose(path: readonly string[]): "cut" | "drop" | undefined;
  take(item: CutItem): void;
}

/** Parses a document and returns its root. It loads no DTD and expands no entity of the document's own. */
export function parseXml(text: string): XmlElement {
  const parser = new XmlParser();
  parser.write(text);
  return parser.end();
}

/** Parses a document that comes in parts, and holds no more of it than its cutter leaves. */
export class XmlParser {
  readonly #tokeniser: Tokeniser;
  readonly #open: OpenElement[] = [];
  readonly #path: string[] = [];
  readonly #outline: Piece = { text: "", nodes: 0 };
  readonly #maxNodes = scaledLimit(MAX_NODES);
  /** The text from `#pendingFrom` on, which no piece has been given yet. */
  #pending = "";
  #pendingFrom = 0;
  #hasBegun = false;
  #nodes = 0;
  #items = 0;
  #root: XmlElement | undefined;

  /** `inherited` is for an item that is parsed again, by itself. */
  constructor(
    private readonly cutter?: Cutter,
    private readonly inherited: Place["inherited"] = {},
  ) {
    const parser = new Parser({
      charkey: "text",
      // The tokeniser's own object serves, so they need not be copied.
      ignoreAttrs: true,
      explicitCharkey: true,
      explicitRoot: false,
      emptyTag: (): ParsedNode => ({}),
      // Children are grouped by name, so one name for all keeps their order.
      tagNameProcessors: [(name) => (this.#onOpen(name), "children")],
      validator: (_path: string, _siblings: unknown, node: ParsedNode) => this.#onClose(node),
    });
    // xml2js reads on after a fault unless its listener throws.
    parser.on("error", (error) => {
      throw error;
    });
    this.#tokeniser = (parser as Parser & { saxParser: Tokeniser }).saxParser;
  }

  /** A part must not end inside a reference, a comment or CDATA. See `inWholeMarkup`. */
  write(part: string): void {
    // Whatever a server prints after the root element has closed takes nothing from the document.
    if (this.#root) return;
    const text = this.#hasBegun ? repairCharacters(part) : beginningOf(part);
    this.#hasBegun = true;
    if (OVERLONG_TAG.test(text)) throw overLimit("too-large", message("xml.overlongTag"));

    this.#pending += text;
    const { position } = this.#tokeniser;
    try {
      this.#tokeniser.write(text);
    } catch (error) {
      if (!this.#root) throw explain(error, text, this.#tokeniser.position - position);
    }
    const held = this.#pending.length + (this.#open.at(-1)?.piece.text.length ?? 0);
    if (this.cutter && held > maxPieceLength()) throw pieceTooLarge();
  }

  end(): XmlElement {
    if (!this.#hasBegun) this.write("");
    if (!this.#root) throw new SourceError("truncated", message("xml.cutShort"));
    return this.#root;
  }

  /** Ends a document of which only the start is wanted. An item that is still being read is left out. */
  stop(): XmlElement {
    const piece = this.#open.at(-1)?.piece;
    if (piece?.number === this.#items - 1) piece.number = undefined;
    this.write(this.#open.reduce((tags, { qualifiedName }) => `</${qualifiedName}>${tags}`, ""));
    return this.end();
  }

  #onOpen(qualifiedName: string): void {
    if (this.#root) throw new Error("The root element has closed.");
    const { tag, startTagPosition } = this.#tokeniser;
    const names = Object.keys(tag.attributes);
    this.#checkLimits(names.length);
    // Trimming also joins the characters, which the tokeniser has chained one by one, into one string.
    for (const name of names) tag.attributes[name] = tag.attributes[name]?.trim() ?? "";

    const parent = this.#open.at(-1);
    let piece = parent?.piece ?? this.#outline;
    this.#path.push(withoutPrefix(qualifiedName));
    const choice = parent && this.cutter?.choose(this.#path);
    if (choice) {
      // A copy, because a slice would keep all of the part that it came from in memory.
      const before = this.#takeUpTo(startTagPosition - 1).trimEnd();
      if (before) piece.text += structuredClone(before);
      piece = { text: "", nodes: 0, number: choice === "cut" ? this.#items++ : undefined };
    }
    piece.nodes += 1 + names.length;

    const inherited = parent?.declared ?? this.inherited;
    this.#open.push({
      qualifiedName,
      attributes: names.length > 0 ? tag.attributes : undefined,
      piece,
      start: this.#offsetIn(piece, startTagPosition - 1),
      inherited,
      declared: withDeclarations(inherited, tag.attributes),
    });
  }

  #onClose({ text, children }: ParsedNode): XmlElement | undefined {
    const { attributes, piece, start, inherited } = this.#open.pop() as OpenElement;
    const { position } = this.#tokeniser;
    const place = { piece, start, end: this.#offsetIn(piece, position), inherited };
    // The copy has no room to grow, which would be most of a short list's size.
    const elements = children?.filter((child) => child !== undefined).slice();
    const element = new XmlElement(this.#path.pop() as string, attributes, text, elements, place);

    const outer = this.#open.at(-1)?.piece;
    if (outer === piece) return element;
    piece.text += this.#takeUpTo(position);
    if (!outer) return (this.#root = element);

    this.#nodes -= piece.nodes;
    const { number } = piece;
    const list = this.#path.at(-1) as string;
    if (number !== undefined)
      this.cutter?.take({ ...piece, number, element, inherited, list, parent: outer.number });
    return undefined;
  }

  #checkLimits(attributes: number): void {
    if (this.#open.length === MAX_DEPTH)
      throw overLimit("too-deep", message("xml.tooDeep", { limit: MAX_DEPTH }));
    if (attributes > MAX_ATTRIBUTES)
      throw overLimit("too-large", message("xml.tooManyAttributes", { limit: MAX_ATTRIBUTES }));
    if ((this.#nodes += 1 + attributes) > this.#maxNodes)
      throw pastSetting(message("xml.tooManyNodes", { limit: this.#maxNodes }));
  }

  #offsetIn(piece: Piece, position: number): number {
    return piece.text.length + position - this.#pendingFrom;
  }

  #takeUpTo(position: number): string {
    const text = this.#pending.slice(0, position - this.#pendingFrom);
    this.#pending = this.#pending.slice(text.length);
    this.#pendingFrom = position;
    return text;
  }
}

function beginningOf(part: string): string {
  if (WEB_PAGE.test(part.slice(0, 2000))) throw new SourceError("html-page", message("xml.webPage"));
  const text = repairCharacters(part).trimStart();
  if (text.startsWith("<")) return text;
  const words = text
    ? message("xml.somethingElse", { start: text.trimEnd().slice(0, 60) })
    : message("xml.emptyReply");
  throw new SourceError("not-xml", words);
}

function withDeclarations(
  inherited: Place["inherited"],
  attributes: Record<string, string>,
): Place["inherited"] {
  let declared: Record<string, string> | undefined;
  for (const name in attributes) {
    if (isDeclaration(name))
      (declared ??= Object.create(inherited) as Record<string, string>)[name] = attributes[name] ?? "";
  }
  return declared ?? inherited;
}

function overLimit(code: string, words: Message): SourceError {
  return new SourceError(code, words, { remedy: "source" });
}

/** Puts the tokeniser's faults into words, and leaves any other error as it is. */
function explain(cause: unknown, text: string, position: number): unknown {
  const [, fault, line] = /^(.*?)\.?\nLine: (\d+)/.exec(cause instanceof Error ? cause.message : "") ?? [];
  if (!fault || cause instanceof SourceError) return cause;
  const where = {
    fault: fault.toLowerCase(),
    line: Number(line) + 1,
    excerpt: excerptOf(text, position) ?? "",
  };
  return new SourceError("malformed-xml", message("xml.malformed", where), { remedy: "source", cause });
}
