import { z } from "zod";
import { type Message, message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { Entry, Gap, GatherContext, ListingEnd, Page } from "../harvester";
import { gapOf, localFailure, unexpectedReply } from "../shared/failures";
import { asList, asObject, asText, asTexts, type JsonObject } from "../shared/loose-json";
import { readResource, splitEndpoint, urlOf } from "./rest";

export const ArcGisOptions = z.object({
  skipFolders: z.array(z.string()).default([]).meta({
    title: "Folders to leave out",
    description:
      "A locked folder makes every run partial until it is named here. The other folders are still kept in step.",
  }),
});
export type ArcGisOptions = z.infer<typeof ArcGisOptions>;

type Context = GatherContext<ArcGisOptions>;

const DATA_SERVICES = ["FeatureServer", "MapServer", "ImageServer"];
const MAX_DEPTH = 8;
const MAX_FOLDERS = 10_000;

interface Folder {
  entries: Entry<JsonObject>[];
  folders: string[];
}

/** Directories are small and do not page, so all of them are read first, which gives the total. */
export async function* gather(context: Context): AsyncGenerator<Page<JsonObject>, ListingEnd> {
  const { folder: top, service } = splitEndpoint(context.url);
  if (service) {
    yield { entries: [toEntry(service)], total: 1 };
    return { coverage: "complete" };
  }

  const leftOut = new Set(context.options.skipFolders.map((name) => name.toLowerCase()));
  const gaps: Gap[] = [];
  let opened = 0;

  async function descend({ entries, folders }: Folder, depth: number): Promise<Entry<JsonObject>[]> {
    const below = folders.map(async (path): Promise<Entry<JsonObject>[]> => {
      if (leftOut.has(path.toLowerCase())) return [{ skip: message("harvesters.arcgis.folderLeftOut") }];
      const unread = (cause: Message): Message => message("harvesters.gaps.folder", { path, cause });
      if (depth === MAX_DEPTH || ++opened > MAX_FOLDERS) {
        const cause = message("harvesters.arcgis.pastLimit", { levels: MAX_DEPTH, folders: MAX_FOLDERS });
        gaps.push({ part: `${path}/`, reason: unread(cause), remedy: "source" });
        return [];
      }
      try {
        return await descend(await readFolder(context, path), depth + 1);
      } catch (error) {
        gaps.push(gapOf(`${path}/`, await localFailure(error, context), unread));
        return [];
      }
    });
    return [entries, ...(await Promise.all(below))].flat();
  }

  const entries = await descend(await readFolder(context, top), 0);
  yield { entries, expected: entries.length };
  if (gaps.length === 0) return { coverage: "complete" };
  return { coverage: "complete", gaps: gaps.sort((a, b) => (a.part < b.part ? -1 : 1)) };
}

/** A service that is stopped for maintenance has not been deleted, though the directory may leave it out. */
export async function recheck(
  remoteId: string,
  { url, http }: Context,
): Promise<Entry<JsonObject> | undefined> {
  try {
    await readResource(http, urlOf(splitEndpoint(url).root, remoteId));
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    if (/not started/i.test(error.message)) return { remoteId, error: message("harvesters.arcgis.stopped") };
  }
  return undefined;
}

async function readFolder({ url, http }: Context, path: string): Promise<Folder> {
  const body = await readResource(http, urlOf(splitEndpoint(url).root, path));
  if (!isDirectory(body)) throw unexpectedReply(message("harvesters.arcgis.notADirectory"));

  // Names should include their folder already, but not on every server.
  const inFolder = (name: string): string => (path && !name.includes("/") ? `${path}/${name}` : name);
  const entries = asList(body.services).map((record) => {
    const service = asObject(record);
    const [name, type] = [asText(service.name), asText(service.type)];
    return name && type
      ? { ...toEntry(`${inFolder(name)}/${type}`), part: path && `${path}/` }
      : { error: message("harvesters.arcgis.unnamedService"), record };
  });
  return {
    entries,
    folders: asTexts(body.folders)
      .filter((name) => name !== "/")
      .map(inFolder),
  };
}

export function isDirectory(body: JsonObject): boolean {
  return Array.isArray(body.services) || Array.isArray(body.folders);
}

function toEntry(remoteId: string): Entry<JsonObject> {
  const type = remoteId.slice(remoteId.lastIndexOf("/") + 1);
  if (DATA_SERVICES.includes(type)) return { remoteId, ref: remoteId };
  return { remoteId, skip: message("harvesters.arcgis.otherService", { type }) };
}
