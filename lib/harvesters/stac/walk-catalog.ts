import { message, type Message } from "../../messages/message";
import type { Entry, ListingEnd, Page } from "../harvester";
import { describeGaps, type Gap, isLocalFailure } from "../shared/failures";
import { type JsonDocument, readWithOptional } from "../shared/json-document";
import { asPart, worstOf } from "../shared/listing-parts";
import type { JsonObject } from "../shared/loose-json";
import { idOf, itemId } from "../shared/ogc/addresses";
import { hasMalformedLinks, inheritLinks, jsonLinks, linksOf, resolveLinks } from "../shared/ogc/links";
import { dataLink, NO_ID, type Pages } from "../shared/ogc/lists";
import { kindOf, withCollectionTerms } from "./kinds";
import { listApi, listItems, type StacSource } from "./list-api";
import { isChosen, NOT_CHOSEN } from "./options";

const MAX_DEPTH = 20;
const DOCUMENTS_PER_PAGE = 64;
const ONLY_ITEMS = message("harvesters.stac.onlyItems");

interface Branch {
  url: string;
  depth: number;
  /** The nearest collection above it. */
  collection?: JsonObject;
}

/** Walks a static catalog's child links, a level at a time. A branch that fails does not stop the others. */
export class CatalogWalk {
  readonly #queue: Branch[] = [];
  readonly #visited = new Set<string>();
  readonly #ids = new Set<string>();
  readonly #gaps: Gap[] = [];
  /** Listings of the APIs that the tree leads into. */
  readonly #parts: Pages[] = [];
  #passedItems = false;

  /** `qualified` holds the ids that an earlier run had to lengthen. They stay so when their namesake goes. */
  constructor(
    private readonly source: StacSource,
    private readonly qualified: Set<string>,
  ) {}

  async *pages(root: JsonDocument): Pages {
    const ends: ListingEnd[] = [];
    this.#visited.add(root.url);
    let page = this.#pageOf([{ url: root.url, depth: 0 }], [root]);

    for (;;) {
      yield page;
      for (const part of this.#parts.splice(0)) ends.push(yield* asPart(part));
      const branches = this.#queue.splice(0, Math.min(DOCUMENTS_PER_PAGE, this.source.pageSize));
      if (branches.length === 0) break;
      page = this.#pageOf(branches, await Promise.all(branches.map(({ url }) => this.#read(url))));
    }

    if (this.#ids.size === 0 && this.#passedItems) yield { entries: [{ skip: ONLY_ITEMS }] };
    const [gap] = this.#gaps;
    if (gap) ends.push({ coverage: "incomplete", reason: describeGaps("document", gap, this.#gaps.length) });
    return { ...worstOf(ends), memory: [...this.qualified] };
  }

  #pageOf(branches: Branch[], documents: (JsonDocument | undefined)[]): Page<JsonObject, string> {
    const files = new Map<Entry<JsonObject>, Message>();
    branches.forEach((branch, index) => {
      for (const entry of documents[index] ? this.#visit(branch, documents[index]) : [])
        files.set(entry, message("harvesters.place.file", { path: pathOf(branch.url) }));
    });
    return { entries: [...files.keys()], placeOf: (entry) => files.get(entry) };
  }

  async #read(url: string): Promise<JsonDocument | undefined> {
    try {
      return await this.source.read(url);
    } catch (error) {
      if (!isLocalFailure(error)) throw error;
      return this.#gap(url, error.words);
    }
  }

  #visit(branch: Branch, document: JsonDocument): Entry<JsonObject>[] {
    const { options } = this.source;
    const body = resolveLinks(document.body, document.url);
    const kind = kindOf(body);
    const id = idOf(body);
    if (!kind) return this.#gap(branch.url, message("harvesters.stac.notADocument")) ?? [];
    if (kind !== "catalog" && !id) {
      this.#gap(branch.url, message("harvesters.stac.noId"));
      return [{ error: NO_ID, record: body }];
    }

    const raw = inheritLinks(body, [{ rel: "self", href: document.url }]);
    if (kind === "item") {
      if (options.grain !== "items") return [{ skip: message("harvesters.stac.item") }];
      const { collection = {} } = branch;
      const name = itemId(idOf(collection) ?? "-", id ?? "");
      return [{ remoteId: this.#unique(name, branch.url), raw: withCollectionTerms(raw, collection) }];
    }

    if (hasMalformedLinks(body)) this.#gap(branch.url, message("harvesters.stac.malformedLinks"));
    const collection = kind === "collection" ? body : branch.collection;
    const chosen = isChosen(options, collection && idOf(collection));
    const api = kind === "catalog" && branch.depth > 0 && dataLink(document);
    if (api) this.#parts.push(this.#listApi(api));
    else this.#follow(body, "child", { ...branch, collection });

    if (options.grain === "collections") this.#passedItems ||= jsonLinks(body, "item").length > 0;
    else if (chosen && jsonLinks(body, "items").length > 0) this.#parts.push(listItems(this.source, body));
    else if (chosen) this.#follow(body, "item", { ...branch, collection });

    if (kind === "catalog" || (chosen && options.grain === "items")) return [];
    const remoteId = this.#unique(id ?? "", branch.url);
    return [chosen ? { remoteId, raw } : { remoteId, skip: NOT_CHOSEN }];
  }

  async *#listApi(url: string): Pages {
    const { read, pageSize } = this.source;
    return yield* listApi(this.source, await readWithOptional(read, url, { limit: pageSize }));
  }

  #follow(body: JsonObject, rel: string, { depth, collection }: Branch): void {
    for (const { href: url, type = "json", ...link } of linksOf(body)) {
      if (link.rel !== rel || !type.includes("json") || this.#visited.has(url)) continue;
      this.#visited.add(url);
      if (depth < MAX_DEPTH) this.#queue.push({ url, depth: depth + 1, collection });
      else this.#gap(url, message("harvesters.stac.tooDeep", { limit: MAX_DEPTH }));
    }
  }

  /** Ids may repeat on different branches, so a later one is told apart by its path. */
  #unique(id: string, url: string): string {
    const long = `${id}@${pathOf(url)}`;
    if (this.#ids.has(id)) this.qualified.add(long);
    const remoteId = this.qualified.has(long) ? long : id;
    this.#ids.add(remoteId);
    return remoteId;
  }

  #gap(url: string, cause: Message): undefined {
    this.#gaps.push({ path: pathOf(url), cause });
  }
}

function pathOf(url: string): string {
  return URL.parse(url)?.pathname ?? "";
}
