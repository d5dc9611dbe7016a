import pLimit from "p-limit";
import { config } from "@/lib/config";
import { message, type Message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { GatherContext, ListingEnd, Page } from "../harvester";
import { isLocalFailure } from "../shared/failures";
import { FileReader } from "./file-reader";
import type { WafOptions } from "./options";
import { type Folder, type ListedFile, readFolder, XML_FILE } from "./read-folder";

/** A link that loops back on the server's disk makes folders without end. */
const MAX_FOLDER_DEPTH = 10;
const MAX_FOLDERS = 20_000;
const FILES_PER_PAGE = 100;

export async function* walkFolders(
  context: GatherContext<WafOptions>,
): AsyncGenerator<Page<XmlElement>, ListingEnd> {
  const { files, unread } = await listFiles(context);
  const reader = new FileReader(context);
  const limit = pLimit(config().HARVEST_HOST_CONCURRENCY * 2);
  const size = Math.min(FILES_PER_PAGE, context.sampleSize ?? Infinity);
  const seen = new Set<string>();
  let total = files.length;
  try {
    for (let start = 0; start < files.length; start += size) {
      const some = files.slice(start, start + size);
      const entries = await limit.map(some, (file) => reader.read(file));
      // Two files may hold one record, which counts once.
      for (const { remoteId } of entries) {
        if (remoteId && seen.has(remoteId)) total--;
        else if (remoteId) seen.add(remoteId);
      }
      yield {
        entries,
        total,
        placeOf: (entry) =>
          message("harvesters.place.file", {
            path: new URL(some[entries.indexOf(entry)]?.url ?? context.url).pathname,
          }),
      };
    }
  } finally {
    limit.clearQueue();
  }
  return unread
    ? { coverage: "incomplete", reason: unread }
    : { coverage: "complete", memory: reader.memory };
}

async function listFiles({
  http,
  url,
  options,
}: GatherContext<WafOptions>): Promise<{ files: ListedFile[]; unread?: Message }> {
  if (XML_FILE.test(new URL(url).pathname)) return { files: [{ url }] };

  const root = await readFolder(http, url);
  const readSubfolder = async (address: string): Promise<Folder> => {
    if (address.slice(root.url.length).split("/").length > MAX_FOLDER_DEPTH + 1) {
      throw new SourceError("too-deep", message("harvesters.waf.tooDeep", { limit: MAX_FOLDER_DEPTH }));
    }
    const folder = await readFolder(http, address);
    const isAbove = folder.url !== address && address.startsWith(folder.url);
    if (isAbove) throw new SourceError("not-a-folder", message("harvesters.waf.redirectsUp"));
    return folder;
  };

  const files = new Map(root.files.map((file) => [file.url, file]));
  const folders = new Set(options.subfolders ? root.folders : []);
  let unread: Message | undefined;
  // A set visits what is added to it on the way.
  for (const address of folders) {
    if (folders.size > MAX_FOLDERS || files.size > config().HARVEST_MAX_RECORDS) {
      const words = message("harvesters.waf.tooMany", {
        folders: MAX_FOLDERS,
        files: config().HARVEST_MAX_RECORDS,
      });
      throw new SourceError("endless-listing", words, { remedy: "source" });
    }
    try {
      const folder = await readSubfolder(address);
      for (const child of folder.folders) folders.add(child);
      for (const file of folder.files) files.set(file.url, file);
    } catch (error) {
      if (!isLocalFailure(error)) throw error;
      unread ??= message("harvesters.waf.folderUnread", {
        path: address.slice(root.url.length),
        cause: error.words,
      });
    }
  }
  return { files: [...files.values()], unread };
}
