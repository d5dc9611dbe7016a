import { RdfXmlParser } from "rdfxml-streaming-parser";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import { inWholeMarkup, repairCharacters } from "../../xml/repair";
import { pastLimit } from "./refusals";

const MAX_DEPTH = 200;
/** Entities may add this much to any document, and `MAX_GROWTH` times its length to a large one. */
const MAX_EXPANSION_MB = 64;
const MAX_GROWTH = 10;

type Tag = Parameters<RdfXmlParser["onTag"]>[0];

/** Adds the two checks that the library lacks: on depth, and on a document that was cut short. */
export class StrictRdfXmlParser extends RdfXmlParser {
  #depth = 0;

  constructor(baseIRI: string) {
    super({ baseIRI, validateUri: false, allowDuplicateRdfIds: true, trackPosition: true });
  }

  protected override onTag(tag: Tag): void {
    if (++this.#depth > MAX_DEPTH) throw pastLimit(message("harvesters.rdf.tooDeep", { limit: MAX_DEPTH }));
    super.onTag(tag);
  }

  protected override onCloseTag(): void {
    this.#depth--;
    super.onCloseTag();
  }

  override _flush(done: (error?: Error) => void): void {
    done(
      this.#depth > 0
        ? new SourceError("not-rdf", message("harvesters.rdf.cutShort"), { remedy: "source" })
        : undefined,
    );
  }
}

/** A document's own entities are legitimate, as long as they do not blow it up. */
export async function* readableXml(text: AsyncIterable<string>): AsyncGenerator<string> {
  const most = MAX_EXPANSION_MB * 2 ** 20;
  let longest = 0;
  let room = most;
  for await (const part of inWholeMarkup(text)) {
    for (const [, value = ""] of part.matchAll(/<!ENTITY\s+\S+\s+["']([^"']+)/g))
      longest = Math.max(longest, value.length);
    if (longest === 0) {
      yield repairCharacters(part);
      continue;
    }

    room = Math.min(most, room + part.length * MAX_GROWTH);
    for (let at = part.indexOf("&"); at !== -1; at = part.indexOf("&", at + 1)) room -= longest;
    if (room < 0) throw pastLimit(message("harvesters.rdf.entitiesExpand", { limit: MAX_EXPANSION_MB }));
    yield part;
  }
}
