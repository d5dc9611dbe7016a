import { RdfXmlParser } from "rdfxml-streaming-parser";
import { repairCharacters } from "../../xml/repair";
import { MAX_DEPTH, pastLimit } from "./refusals";

const MAX_EXPANSION_MB = 64;

type Tag = Parameters<RdfXmlParser["onTag"]>[0];

/** Adds the two checks that the library lacks: on depth, and on a document that was cut short. */
export class StrictRdfXmlParser extends RdfXmlParser {
  #depth = 0;

  constructor(baseIRI: string) {
    super({ baseIRI, validateUri: false, allowDuplicateRdfIds: true, trackPosition: true });
  }

  protected override onTag(tag: Tag): void {
    if (++this.#depth > MAX_DEPTH) throw pastLimit(`is nested deeper than the limit of ${MAX_DEPTH} levels`);
    super.onTag(tag);
  }

  protected override onCloseTag(): void {
    this.#depth--;
    super.onCloseTag();
  }

  override _flush(done: (error?: Error) => void): void {
    done(this.#depth > 0 ? new Error("It stops before its end") : undefined);
  }
}

/** A document's own entities are legitimate, as long as they do not blow it up. */
export function readableXml(text: string): string {
  let longest = 0;
  for (const [, value = ""] of text.matchAll(/<!ENTITY\s+\S+\s+["']([^"']+)/g))
    longest = Math.max(longest, value.length);
  if (longest === 0) return repairCharacters(text);

  let references = 0;
  for (let at = text.indexOf("&"); at !== -1; at = text.indexOf("&", at + 1)) references++;
  if (references * longest > MAX_EXPANSION_MB * 2 ** 20) {
    throw pastLimit(`has XML entities that could expand past the limit of ${MAX_EXPANSION_MB} MB`);
  }
  return text;
}
