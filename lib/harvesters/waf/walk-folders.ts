import pLimit from "p-limit";
import { config } from "@/lib/config";
import { message, type Message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { Entry, Gap, GatherContext, ListingEnd, Page } from "../harvester";
import { gapOf, localFailure } from "../shared/failures";
import { FileReader } from "./file-reader";
import type { WafOptions } from "./options";
import { type Folder, type ListedFile, readFolder, XML_FILE } from "./read-folder";

/** A link that loops back on the server's disk makes folders without end. */
const MAX_FOLDER_DEPTH = 10;
const MAX_FOLDERS = 20_000;
/** Caddy lists no more of a folder, and does not say so. */
const INDEX_LIMIT = 10_000;
const FILES_PER_PAGE = 100;

export async function* walkFolders(
  context: GatherContext<WafOptions>,
): AsyncGenerator<Page<XmlElement>, ListingEnd> {
  const { files, gaps } = await listFiles(context);
  const reader = new FileReader(context);
  const limit = pLimit(config().HARVEST_HOST_CONCURRENCY * 2);
  const size = Math.min(FILES_PER_PAGE, context.sampleSize ?? Infinity);
  try {
    for (let start = 0; start < files.length; start += size) {
      const some = files.slice(start, start + size);
      const entries: Entry<XmlElement>[] = await limit.map(some, async (file) => ({
        ...(await reader.read(file)),
        part: file.part,
      }));
      yield {
        entries,
        expected: files.length,
        placeOf: (entry) =>
          message("harvesters.place.file", {
            path: new URL(some[entries.indexOf(entry)]?.url ?? context.url).pathname,
          }),
      };
    }
  } finally {
    limit.clearQueue();
  }
  return { coverage: "complete", gaps: gaps.length > 0 ? gaps : undefined, memory: reader.memory };
}

async function listFiles(
  context: GatherContext<WafOptions>,
): Promise<{ files: (ListedFile & { part: string })[]; gaps: Gap[] }> {
  const { http, url, options } = context;
  if (XML_FILE.test(new URL(url).pathname)) return { files: [{ url, part: "" }], gaps: [] };

  const root = await readFolder(http, url);
  const readSubfolder = async (address: string): Promise<Folder> => {
    if (address.slice(root.url.length).split("/").length > MAX_FOLDER_DEPTH + 1) {
      throw new SourceError("too-deep", message("harvesters.waf.tooDeep", { limit: MAX_FOLDER_DEPTH }), {
        remedy: "source",
      });
    }
    const folder = await readFolder(http, address);
    const isAbove = folder.url !== address && address.startsWith(folder.url);
    if (isAbove)
      throw new SourceError("not-a-folder", message("harvesters.waf.redirectsUp"), { remedy: "source" });
    return folder;
  };

  const files = new Map<string, ListedFile & { part: string }>();
  const folders = new Set<string>();
  const gaps: Gap[] = [];
  const unread = (part: string, cause: Message): Message =>
    message("harvesters.gaps.folder", { path: part || "/", cause });
  const add = (folder: Folder, part: string): void => {
    for (const child of options.subfolders ? folder.folders : []) folders.add(child);
    for (const file of folder.files) files.set(file.url, { ...file, part });
    if (folder.children === INDEX_LIMIT)
      gaps.push({
        part,
        reason: unread(part, message("harvesters.waf.indexCut", { limit: INDEX_LIMIT })),
        remedy: "source",
      });
  };

  add(root, "");
  // A set visits what is added to it on the way.
  for (const address of folders) {
    if (folders.size > MAX_FOLDERS || files.size > config().HARVEST_MAX_RECORDS) {
      const words = message("harvesters.waf.tooMany", {
        folders: MAX_FOLDERS,
        files: config().HARVEST_MAX_RECORDS,
      });
      throw new SourceError("endless-listing", words, { remedy: "source" });
    }
    const part = address.slice(root.url.length);
    try {
      add(await readSubfolder(address), part);
    } catch (error) {
      gaps.push(gapOf(part, await localFailure(error, context), (cause) => unread(part, cause)));
    }
  }
  return { files: [...files.values()], gaps };
}
