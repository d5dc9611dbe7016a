import { message, type Message } from "@/lib/messages/message";
import type { Entry, Gap, GatherContext, ListingEnd, Page } from "../harvester";
import { gapOf, localFailure } from "../shared/failures";
import { nextPageUrl } from "../shared/urls";
import { type Catalog, catalogUrl, readCatalog, readTopCatalog } from "./catalog";
import { contentsOf, nameOf, type ThreddsOptions } from "./grain";
import { describersOf, type Holding, settingOf } from "./holding";

const MAX_DEPTH = 20;
const MAX_CATALOGS = 50_000;
/** A folder's catalog can run to megabytes. */
const CATALOGS_PER_PAGE = 8;

interface Branch {
  url: string;
  depth: number;
  /** The paths of the catalogs on the way to it, and its own. */
  part: string;
  names: string[];
}

const pathOf = (url: string): string => new URL(url).pathname;

/** Follows `catalogRef`s a level at a time. A catalog that fails does not stop the others. */
export async function* walkCatalogs(
  context: GatherContext<ThreddsOptions>,
): AsyncGenerator<Page<Holding>, ListingEnd> {
  const root = await readTopCatalog(context.http, catalogUrl(context.url));
  const { hostname } = new URL(root.url);
  const queue: Branch[] = [];
  const visited = new Set([root.url, catalogUrl(context.url)]);
  const gaps: Gap[] = [];
  const unread = (url: string) => (cause: Message) =>
    message("harvesters.gaps.document", { path: pathOf(url), cause });

  function visit({ depth, part, names }: Branch, catalog: Catalog): Entry<Holding>[] {
    const { holdings, references } = contentsOf(catalog, names, context.options);
    const entries = holdings.map((raw): Entry<Holding> => ({ ...namesOf(raw), part, raw }));
    for (const { element, names } of references) {
      const url = nextPageUrl(element.attribute("href"), catalog.url)?.split("#")[0];
      if (!url) {
        gaps.push({
          part,
          reason: unread(catalog.url)(message("harvesters.thredds.badLink")),
          remedy: "source",
        });
      } else if (new URL(url).hostname !== hostname) {
        entries.push({ skip: message("harvesters.thredds.elsewhere") });
      } else if (!visited.has(url)) {
        const branch = { url, depth: depth + 1, part: `${part}${pathOf(url)}/`, names };
        visited.add(url);
        if (depth < MAX_DEPTH && visited.size <= MAX_CATALOGS) queue.push(branch);
        else {
          const cause = message("harvesters.thredds.pastLimit", {
            levels: MAX_DEPTH,
            catalogs: MAX_CATALOGS,
          });
          gaps.push({ part: branch.part, reason: unread(url)(cause), remedy: "source" });
        }
      }
    }
    return entries;
  }

  async function read({ url, part }: Branch): Promise<Catalog | undefined> {
    try {
      return await readCatalog(context.http, url);
    } catch (error) {
      gaps.push(gapOf(part, await localFailure(error, { ...context, url: root.url }), unread(url)));
      return undefined;
    }
  }

  let entries = visit({ url: root.url, depth: 0, part: "", names: [] }, root);
  while (queue.length > 0) {
    // Many pages with no dataset would look like a listing that never ends.
    if (entries.some(({ remoteId }) => remoteId)) {
      yield { entries, placeOf };
      entries = [];
    }
    const branches = queue.splice(0, CATALOGS_PER_PAGE);
    const catalogs = await Promise.all(branches.map(read));
    entries = entries.concat(
      branches.flatMap((branch, at) => (catalogs[at] ? visit(branch, catalogs[at]) : [])),
    );
  }
  yield { entries, placeOf };
  return { coverage: "complete", gaps: gaps.length > 0 ? gaps : undefined };
}

function placeOf(entry: Entry<Holding>): Message | undefined {
  return "raw" in entry ? message("harvesters.place.file", { path: pathOf(entry.raw.catalog) }) : undefined;
}

/** An `ID` need be unique only within its catalog. */
function namesOf(holding: Holding): { remoteId: string; otherId: string } {
  const { element, catalog, group } = holding;
  const [id, authority] = [element.attribute("ID"), settingOf(describersOf(holding), "authority")];
  const place = `${pathOf(catalog)}#${id ?? element.attribute("urlPath") ?? nameOf(element)}`;
  if (id) return { remoteId: authority ? `${authority}:${id}` : id, otherId: place };
  return { remoteId: place, otherId: `${place}@${group}` };
}
