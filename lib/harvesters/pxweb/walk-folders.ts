import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { Entry, Gap, Page } from "../harvester";
import { gapOf, localFailure, unexpectedReply } from "../shared/failures";
import { asObject, asText, type JsonObject } from "../shared/loose-json";
import type { Listing } from "../shared/paging";
import { clockOf } from "../shared/source-clock";
import { type Endpoint, urlOf } from "./endpoint";
import { type Context, pendingEntry, type Table } from "./table";

const MAX_LEVELS = 20;

/** Version 1 has a tree. Its search is not used: many sites have none, and nothing says if its list is whole. */
export async function* walkFolders(
  context: Context,
  { root, language, path: top }: Extract<Endpoint, { version: 1 }>,
  delayMs: number,
): Listing<Table, never> {
  const gaps: Gap[] = [];
  const listedBefore = new Set<string>();

  async function readLevel(path: string[]): Promise<{ nodes: unknown[]; sourceTime?: Date }> {
    if (path.length > MAX_LEVELS)
      throw new SourceError("too-deep", message("harvesters.pxweb.tooDeep", { levels: MAX_LEVELS }));
    const reply = await context.http.get(urlOf(root, path), { delayMs, accept: "application/json" });
    const nodes = reply.json();
    if (!Array.isArray(nodes)) throw unexpectedReply(message("harvesters.pxweb.notAList"));
    return { nodes, sourceTime: clockOf(reply) };
  }

  function entryOf(listed: JsonObject, path: string[], folders: JsonObject[]): Entry<Table> | [] {
    const id = asText(listed.id);
    const part = partOf(path);
    if (!id || listed.type !== "t")
      return { error: message("harvesters.pxweb.unknownNode"), record: listed, part };
    // One table can lie in several folders, and two tables can have files of one name.
    const remoteId = `${path[0]}/${id}`;
    const traits = JSON.stringify([remoteId, listed.text]);
    if (listedBefore.has(traits)) return [];
    listedBefore.add(traits);
    const table: Table = { version: 1, url: urlOf(root, [...path, id]), language, listed, folders };
    return { ...pendingEntry(remoteId, table, delayMs), otherId: part + id, part };
  }

  async function* walk(path: string[], folders: JsonObject[]): AsyncGenerator<Page<Table, never>> {
    const { nodes, sourceTime } = await readLevel(path);
    const members = nodes.map(asObject).filter(({ type }) => type !== "h");
    const entries = members.flatMap((node) => (folderIdOf(node) ? [] : entryOf(node, path, folders)));
    if (entries.length > 0) yield { entries, sourceTime };

    for (const node of members) {
      const id = folderIdOf(node);
      if (!id) continue;
      try {
        yield* walk([...path, id], node.dbid ? folders : [...folders, node]);
      } catch (error) {
        const part = partOf([...path, id]);
        const failure = await localFailure(error, context);
        gaps.push(gapOf(part, failure, (cause) => message("harvesters.gaps.folder", { path: part, cause })));
      }
    }
  }

  yield* walk(top, []);
  return { coverage: "complete", gaps: gaps.length > 0 ? gaps : undefined };
}

const folderIdOf = ({ dbid, id, type }: JsonObject): string | undefined => asText(type === "l" ? id : dbid);
const partOf = (path: string[]): string => path.map((step) => `${step}/`).join("");
