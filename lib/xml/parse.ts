import { Parser } from "xml2js";
import { SourceError } from "@/lib/model/errors";
import { isDeclaration, type ParsedNode, type Place, withoutPrefix, XmlElement } from "./element";
import { repairCharacters } from "./repair";

/** Real ISO records nest about 20 deep. */
export const MAX_DEPTH = 100;
/** Bounds the memory that one document's tree can take. */
const MAX_NODES = 1_000_000;
const MAX_ATTRIBUTES = 500;
/** Leaves room for a logo written into an attribute. */
const OVERLONG_TAG = /<[^!?<>][^<>]{2000000}/;

const WEB_PAGE = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype\s+html|html|head|body)[\s>]/i;

/** The parts of xml2js that its type declarations leave out. */
interface ParserInternals {
  /** The tokeniser, which alone knows where in the text it is. */
  saxParser: {
    position: number;
    startTagPosition: number;
    onopentag(tag: { name: string; attributes: Record<string, string> }): void;
  };
  /** Adds an element that has just closed to its parent. */
  assignOrPush(parent: ParsedNode, name: string, node: ParsedNode): void;
}

const OPTIONS = {
  charkey: "text",
  // The tokeniser's own object serves, and copying it would take a tenth of the time.
  ignoreAttrs: true,
  explicitCharkey: true,
  explicitRoot: false,
  emptyTag: (): ParsedNode => ({}),
};

interface OpenElement extends Omit<Place, "end" | "document"> {
  name: string;
  attributes: Record<string, string> | undefined;
  declared: Place["inherited"];
}

/** Parses a document and returns its root. It loads no DTD and expands no entity of the document's own. */
export function parseXml(text: string): XmlElement {
  if (WEB_PAGE.test(text.slice(0, 2000))) {
    throw new SourceError("html-page", "The source sent a web page where XML was expected.");
  }
  const document = repairCharacters(text).trim();
  if (!document.startsWith("<")) {
    const sent = document ? `something else, starting "${document.slice(0, 60)}"` : "an empty reply";
    throw new SourceError("not-xml", `XML was expected, but the source sent ${sent}.`);
  }

  if (OVERLONG_TAG.test(document)) throw overLimit("too-large", "has a tag of over 2 MB");

  const open: OpenElement[] = [];
  let root: XmlElement | undefined;
  let nodes = 0;

  const parser = new Parser(OPTIONS) as Parser & ParserInternals;
  const tokeniser = parser.saxParser;
  const close = (node: ParsedNode): XmlElement => {
    const { name, attributes, start, inherited } = open.pop() as OpenElement;
    return new XmlElement(name, attributes, node, { document, start, end: tokeniser.position, inherited });
  };
  // By default children are grouped by name, which loses their order and takes a third of the time.
  parser.assignOrPush = (parent, _name, node) => (parent.children ??= []).push(close(node));
  parser.once("end", (node: ParsedNode | null) => (root = node ? close(node) : undefined));

  const openTag = tokeniser.onopentag;
  tokeniser.onopentag = (tag) => {
    if (open.length === MAX_DEPTH) throw overLimit("too-deep", `is nested over ${MAX_DEPTH} levels deep`);
    const names = Object.keys(tag.attributes);
    if (names.length > MAX_ATTRIBUTES)
      throw overLimit("too-large", `has a tag with over ${MAX_ATTRIBUTES} attributes`);
    nodes += 1 + names.length;
    if (nodes > MAX_NODES) throw overLimit("too-large", `has over ${MAX_NODES} elements and attributes`);
    // Trimming also joins the characters, which the tokeniser has chained one by one, into one string.
    for (const name of names) tag.attributes[name] = tag.attributes[name]?.trim() ?? "";

    const inherited = open.at(-1)?.declared ?? {};
    const declared = withDeclarations(inherited, tag.attributes);
    open.push({
      name: withoutPrefix(tag.name),
      attributes: names.length > 0 ? tag.attributes : undefined,
      start: tokeniser.startTagPosition - 1,
      inherited,
      declared,
    });
    openTag(tag);
  };

  // xml2js reads on after a fault unless its listener throws, and then may or may not rethrow.
  let fault: unknown;
  parser.on("error", (error) => {
    throw (fault ??= error);
  });
  try {
    parser.parseString(document);
  } catch (error) {
    fault ??= error;
  }

  // Whatever a server prints after the root element has closed takes nothing from the document.
  if (root) return root;
  throw fault instanceof SourceError ? fault : notWellFormed(fault, tokeniser.position >= document.length);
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

function overLimit(code: string, fault: string): SourceError {
  return new SourceError(code, `The source's XML ${fault}, which is past the limit.`, { remedy: "source" });
}

function notWellFormed(cause: unknown, atEnd: boolean): SourceError {
  const [, fault, line] = /^(.*?)\.?\nLine: (\d+)/.exec(cause instanceof Error ? cause.message : "") ?? [];
  if (!fault || (atEnd && !fault.includes("close tag"))) {
    return new SourceError("truncated", "The source's XML is cut short.", { cause });
  }
  const message = `The source's XML is not well formed (${fault.toLowerCase()}, line ${Number(line) + 1}).`;
  return new SourceError("malformed-xml", message, { remedy: "source", cause });
}
