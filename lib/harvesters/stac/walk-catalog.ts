import { withoutParameters } from "../../http/query";
import { message, type Message } from "../../messages/message";
import type { Entry, Gap, ListingEnd, Page, Words } from "../harvester";
import { gapOf, localFailure } from "../shared/failures";
import { type JsonDocument, readWithOptional } from "../shared/json-document";
import { amongOthers, asPart, worstOf } from "../shared/listing-parts";
import type { JsonObject } from "../shared/loose-json";
import { idOf, itemId } from "../shared/ogc/addresses";
import { hasMalformedLinks, inheritLinks, jsonLinks, linksOf, resolveLinks } from "../shared/ogc/links";
import { dataLink, type Pages } from "../shared/ogc/lists";
import { kindOf, withCollectionTerms } from "./kinds";
import { listApi, listItems, type StacSource } from "./list-api";
import { isChosen, NOT_CHOSEN } from "./options";

const MAX_DEPTH = 20;
const DOCUMENTS_PER_PAGE = 64;
const ONLY_ITEMS = message("harvesters.stac.onlyItems");

interface Branch {
  url: string;
  depth: number;
  /** The paths of the catalogs and collections on the way to it, and its own unless it is an item. */
  part: string;
  /** The nearest collection above it. */
  collection?: JsonObject;
}

/** Walks a static catalog's child links, a level at a time. A branch that fails does not stop the others. */
export class CatalogWalk {
  readonly #queue: Branch[] = [];
  readonly #visited = new Set<string>();
  readonly #gaps: Gap[] = [];
  /** Listings of the APIs that the tree leads into. */
  readonly #apis: Pages[] = [];
  #hasEntries = false;
  #passedItems = false;

  constructor(private readonly source: StacSource) {}

  async *pages(root: JsonDocument): Pages {
    const ends: ListingEnd[] = [];
    this.#visited.add(withoutFormat(root.url));
    let page = this.#pageOf([{ url: root.url, depth: 0, part: "" }], [root]);

    for (;;) {
      yield page;
      for (const api of this.#apis.splice(0)) ends.push(yield* api);
      const branches = this.#queue.splice(0, Math.min(DOCUMENTS_PER_PAGE, this.source.pageSize));
      if (branches.length === 0) break;
      page = this.#pageOf(branches, await Promise.all(branches.map((branch) => this.#read(branch))));
    }

    if (!this.#hasEntries && this.#passedItems) yield { entries: [{ skip: ONLY_ITEMS }] };
    return worstOf([...ends, { coverage: "complete", gaps: this.#gaps }]);
  }

  #pageOf(branches: Branch[], documents: (JsonDocument | undefined)[]): Page<JsonObject, string> {
    const files = new Map<Entry<JsonObject>, Message>();
    branches.forEach((branch, index) => {
      const entry = documents[index] && this.#visit(branch, documents[index]);
      if (entry) files.set(entry, message("harvesters.place.file", { path: pathOf(branch.url) }));
    });
    return { entries: [...files.keys()], placeOf: (entry) => files.get(entry) };
  }

  async #read(branch: Branch): Promise<JsonDocument | undefined> {
    try {
      return await this.source.read(branch.url);
    } catch (error) {
      this.#gaps.push(gapOf(branch.part, await localFailure(error, this.source), unread(branch.url)));
      return undefined;
    }
  }

  #visit(branch: Branch, document: JsonDocument): Entry<JsonObject> | undefined {
    const { options } = this.source;
    const body = resolveLinks(document.body, document.url);
    const kind = kindOf(body);
    const id = idOf(body) ?? "";
    if (!kind) return this.#gap(branch, message("harvesters.stac.notADocument"));
    if (kind !== "catalog" && !id) return this.#gap(branch, message("harvesters.stac.noId"));

    const raw = inheritLinks(body, [{ rel: "self", href: document.url }]);
    if (kind === "item") {
      if (options.grain !== "items") return { skip: message("harvesters.stac.item") };
      const { collection = {} } = branch;
      return {
        ...this.#names(itemId(idOf(collection) ?? "-", id), branch),
        raw: withCollectionTerms(raw, collection),
      };
    }

    if (hasMalformedLinks(body)) this.#gap(branch, message("harvesters.stac.malformedLinks"));
    const collection = kind === "collection" ? body : branch.collection;
    const chosen = isChosen(options, collection && idOf(collection));
    const api = kind === "catalog" && branch.depth > 0 && dataLink(document);
    // Beside its providers, NASA's CMR has one catalog that lists all of theirs again.
    if (api && id === "ALL" && this.#visited.size > 2) return undefined;
    if (api) this.#listLater(branch, this.#listApi(api));
    else this.#follow(body, "child", { ...branch, collection });

    if (options.grain === "collections") this.#passedItems ||= jsonLinks(body, "item").length > 0;
    else if (chosen && jsonLinks(body, "items").length > 0)
      this.#listLater(branch, listItems(this.source, body));
    else if (chosen) this.#follow(body, "item", { ...branch, collection });

    if (kind === "catalog" || (chosen && options.grain === "items")) return undefined;
    return { ...this.#names(id, branch), ...(chosen ? { raw } : { skip: NOT_CHOSEN }) };
  }

  #listLater({ part, url }: Branch, pages: Pages): void {
    this.#apis.push(asPart(amongOthers(pages), { path: part, describe: unread(url) }, this.source));
  }

  async *#listApi(url: string): Pages {
    const { read, pageSize } = this.source;
    return yield* listApi(this.source, await readWithOptional(read, url, { limit: pageSize }), pathOf(url));
  }

  #follow(body: JsonObject, rel: string, { depth, part, collection }: Branch): void {
    const links = linksOf(body).filter((link) => link.rel === rel);
    const isJson = ({ type = "json" }: { type?: string }): boolean => type.includes("json");
    // pygeoapi types the link to a folder as HTML, and serves JSON there too.
    const others = links.filter((link) => !isJson(link) && !/\.html?$/i.test(link.href));
    for (const { href: url } of [...links.filter(isJson), ...others]) {
      if (this.#visited.has(withoutFormat(url))) continue;
      this.#visited.add(withoutFormat(url));
      const branch = {
        url,
        depth: depth + 1,
        part: rel === "item" ? part : `${part}${pathOf(url)}/`,
        collection,
      };
      if (depth < MAX_DEPTH) this.#queue.push(branch);
      else this.#gap(branch, message("harvesters.stac.tooDeep", { limit: MAX_DEPTH }));
    }
  }

  /** Ids may repeat on different branches, and then the path tells them apart. */
  #names(id: string, { url, part }: Branch): { remoteId: string; otherId: string; part: string } {
    this.#hasEntries = true;
    return { remoteId: id, otherId: `${id}@${pathOf(url)}`, part };
  }

  #gap({ url, part }: Branch, cause: Message): undefined {
    this.#gaps.push({ part, reason: unread(url)(cause), remedy: "source" });
  }
}

function unread(url: string): (cause: Words) => Message {
  return (cause) => message("harvesters.gaps.document", { path: pathOf(url) || url, cause });
}

function pathOf(url: string): string {
  return URL.parse(url)?.pathname ?? "";
}

function withoutFormat(url: string): string {
  return URL.canParse(url) ? withoutParameters(url, ["f"]).href : url;
}
