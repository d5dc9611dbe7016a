import { LRUCache } from "lru-cache";
import { config } from "@/lib/config";
import { pastSetting } from "@/lib/http/limits";
import { type OpenDocument, streamText } from "@/lib/http/open-document";
import { message } from "@/lib/messages/message";
import { Spill } from "@/lib/spill";
import type { Place, XmlElement } from "./element";
import { type CutItem, type Cutter, MAX_DEPTH, XmlParser } from "./parse";
import { inWholeMarkup } from "./repair";

/** What a parsed element or attribute weighs, besides its text. */
const BYTES_PER_NODE = 100;

/** Which elements a protocol's long lists are made of. */
export interface Itemisation<Summary> extends Pick<Cutter, "choose"> {
  /** The little that must be known of every item before any is read. */
  summarise(element: XmlElement): Summary;
}

export interface XmlItem<Summary> extends Pick<CutItem, "number" | "parent" | "list"> {
  summary: Summary;
}

/**
 * A document of any size, such as a map server's capabilities: a tree without its items, and the items,
 * each without those inside it. They stay parsed while memory allows, and go to disk after that.
 */
export class ItemisedXml<Summary> {
  readonly scratch = new Spill();
  /** False when only its start was read. */
  isWhole = true;
  readonly #items: XmlItem<Summary>[] = [];
  readonly #inMemory = new Map<number, CutItem>();
  /** Groups, which each of their members reads. */
  readonly #recent = new LRUCache<number, XmlElement>({
    max: MAX_DEPTH,
    memoMethod: (number) => this.read(number),
  });

  constructor(private readonly itemisation: Itemisation<Summary>) {}

  /** Reads the document, or about `maxLength` characters of it, and returns the root. */
  async load(document: OpenDocument, maxLength = Infinity): Promise<XmlElement> {
    const parser = new XmlParser({ choose: this.itemisation.choose, take: (item) => this.#add(item) });
    let length = 0;
    for await (const part of inWholeMarkup(streamText(document))) {
      if (length > maxLength) {
        this.isWhole = false;
        return parser.stop();
      }
      parser.write(part);
      length += part.length;
      if (this.scratch.mustSpill) this.#spill();
    }
    return parser.end();
  }

  /** In document order. */
  items(): XmlItem<Summary>[] {
    return this.#items.filter(Boolean);
  }

  read(number: number): XmlElement {
    const held = this.#inMemory.get(number);
    if (held) return held.element;

    const [stored = ""] = this.scratch.get(String(number));
    // eslint-disable-next-line data/access -- this very object wrote it, and it outlives no process
    const [text, inherited] = JSON.parse(stored) as [string, Place["inherited"]];
    const parser = new XmlParser(undefined, inherited);
    parser.write(text);
    return parser.end();
  }

  /** The items around one, nearest first. */
  ancestorsOf({ parent }: XmlItem<Summary>): XmlElement[] {
    const item = parent === undefined ? undefined : this.#items[parent];
    return item ? [this.#recent.memo(item.number), ...this.ancestorsOf(item)] : [];
  }

  close(): void {
    this.scratch.close();
  }

  #add(item: CutItem): void {
    const { number, parent, list, element, text, nodes } = item;
    const limit = config().HARVEST_MAX_RECORDS;
    if (number >= limit) throw pastSetting(message("xml.tooManyItems", { limit }), "HARVEST_MAX_RECORDS");

    // A copy, because slices of the document's text would keep all of it in memory.
    const { summary, name } = structuredClone({ summary: this.itemisation.summarise(element), name: list });
    this.#items[number] = { number, parent, list: name, summary };
    this.#inMemory.set(number, item);
    this.scratch.hold(text.length * 2 + nodes * BYTES_PER_NODE);
  }

  #spill(): void {
    for (const [number, { text, inherited }] of this.#inMemory) {
      const declarations: Record<string, string | undefined> = {};
      for (const name in inherited) declarations[name] = inherited[name];
      this.scratch.put(String(number), JSON.stringify([text, declarations]));
    }
    this.#inMemory.clear();
    this.scratch.release();
  }
}
