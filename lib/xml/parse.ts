import { Parser } from "xml2js";
import { SourceError } from "@/lib/model/errors";
import {
  ATTRIBUTES_KEY,
  isDeclaration,
  type ParsedNode,
  type Place,
  TEXT_KEY,
  withoutPrefix,
  XmlElement,
} from "./element";
import { repairCharacters } from "./repair";

/** Real ISO records nest about 20 deep. */
export const MAX_DEPTH = 100;
/** Bounds the memory that one document's tree can take. */
export const MAX_ELEMENTS = 1_000_000;

const WEB_PAGE = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype\s+html|html|head|body)[\s>]/i;

/** The tokeniser inside xml2js, which alone knows where in the text it is. */
interface Tokeniser {
  position: number;
  startTagPosition: number;
  onopentag(tag: { name: string; attributes: Record<string, string> }): void;
}

interface OpenElement extends Omit<Place, "end" | "document"> {
  name: string;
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

  const open: OpenElement[] = [];
  let root: XmlElement | undefined;
  let elements = 0;

  const parser = new Parser({
    charkey: TEXT_KEY,
    attrkey: ATTRIBUTES_KEY,
    explicitCharkey: true,
    emptyTag: () => ({}),
    tagNameProcessors: [withoutPrefix],
    // Called as each element closes; what it returns takes the element's place in the tree.
    validator(_path: string, _siblings: unknown, node: ParsedNode) {
      const { name, start, inherited } = open.pop() as OpenElement;
      const element = new XmlElement(name, node, { document, start, end: tokeniser.position, inherited });
      if (open.length === 0) root ??= element;
      return element;
    },
  });

  const tokeniser = (parser as unknown as { saxParser: Tokeniser }).saxParser;
  const openTag = tokeniser.onopentag;
  tokeniser.onopentag = (tag) => {
    if (open.length === MAX_DEPTH) throw overLimit("too-deep", `is nested over ${MAX_DEPTH} levels deep`);
    if (++elements > MAX_ELEMENTS) throw overLimit("too-large", `has over ${MAX_ELEMENTS} elements`);
    const inherited = open.at(-1)?.declared ?? {};
    const declared = withDeclarations(inherited, tag.attributes);
    open.push({ name: withoutPrefix(tag.name), start: tokeniser.startTagPosition - 1, inherited, declared });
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
    if (isDeclaration(name)) (declared ??= { ...inherited })[name] = attributes[name] ?? "";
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
