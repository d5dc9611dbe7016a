import { z } from "zod";
import { SourceError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { Entry, GatherContext, ListingEnd, Page } from "../harvester";
import { type ListedFile, readFolder, XML_FILE } from "./read-folder";

/** A link that loops back on the server's disk makes folders without end. */
const MAX_FOLDER_DEPTH = 10;
const Stamps = z.array(z.string()).catch([]);

export async function* walkFolders(
  context: GatherContext<{ subfolders: boolean }>,
): AsyncGenerator<Page<XmlElement>, ListingEnd> {
  const { http, url, options, since, memory } = context;
  if (XML_FILE.test(new URL(url).pathname)) {
    yield { entries: [{ remoteId: new URL(url).pathname.replace(/.*\//, ""), ref: url }] };
    return { coverage: "complete" };
  }

  // An index names no time zone, and copied files keep old dates, so its lines are compared, not read.
  const known = new Set(since ? Stamps.parse(memory) : []);
  const stamps: string[] = [];
  const root = await readFolder(http, url);
  const entryOf = ({ url: ref, stamp }: ListedFile): Entry<XmlElement> => {
    const remoteId = ref.startsWith(root.url) ? ref.slice(root.url.length) : ref;
    if (stamp) stamps.push(stamp);
    return stamp && known.has(stamp) ? { remoteId, unchanged: true } : { remoteId, ref };
  };

  const files = new Set<string>();
  const folders = new Set([root.url]);
  let unread: string | undefined;
  // A set visits what is added to it on the way.
  for (const address of folders) {
    const path = address.slice(root.url.length);
    try {
      if (path.split("/").length > MAX_FOLDER_DEPTH + 1) {
        throw new SourceError("too-deep", `Folders nest deeper than the limit of ${MAX_FOLDER_DEPTH}.`);
      }
      const folder = path ? await readFolder(http, address) : root;
      if (folder.url.length < address.length && address.startsWith(folder.url)) {
        throw new SourceError("not-a-folder", "It redirects to a folder above it.");
      }
      for (const child of options.subfolders ? folder.folders : []) folders.add(child);
      const fresh = folder.files.filter((file) => !files.has(file.url) && files.add(file.url));
      if (fresh.length) yield { entries: fresh.map(entryOf) };
    } catch (error) {
      if (!(error instanceof SourceError) || [401, 403, 429].includes(error.status ?? 0)) throw error;
      unread ??= `The folder ${path} could not be read. ${error.message}`;
    }
  }
  return unread ? { coverage: "incomplete", reason: unread } : { coverage: "complete", memory: stamps };
}
