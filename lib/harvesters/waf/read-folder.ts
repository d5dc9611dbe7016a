import { Parser } from "htmlparser2";
import type { HttpClient } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { resolveUrl } from "../shared/urls";

export interface ListedFile {
  url: string;
  /** What the index says around it, where that includes a time. */
  details?: string;
}

export interface Folder {
  /** After redirects, ending in a slash. */
  url: string;
  files: ListedFile[];
  folders: string[];
  /** How many files of any kind, and folders, it lists. */
  children: number;
}

export const XML_FILE = /\.xml$/i;
const SERVER_INDEX = /index of|directory listing|parent directory|sort=namedirfirst/i;
const TIME_OF_DAY = /\d:\d\d/;

/** Reads an index page as Apache, nginx, IIS or a person writes it. */
export async function readFolder(http: HttpClient, address: string): Promise<Folder> {
  const response = await http.get(address, { accept: "text/html, */*;q=0.1" });
  const url = new URL(".", response.url).href;
  const html = response.text();
  const { links, texts } = linksIn(html);
  const files = new Map<string, ListedFile>();
  const folders = new Set<string>();
  const children = new Set<string>();

  links.forEach((href, index) => {
    const link = resolveUrl(href, response.url)?.split("#")[0];
    if (!link?.startsWith("http")) return;
    const isBelow = link.startsWith(url) && link !== url && !link.includes("?");
    if (isBelow) children.add(link);
    if (XML_FILE.test(new URL(link).pathname)) {
      // IIS writes a file's details before its link, and the others after it.
      const details = `${texts[index]} ${texts[index + 1]}`;
      files.set(link, { url: link, details: TIME_OF_DAY.test(details) ? details : undefined });
    } else if (isBelow && link.endsWith("/")) {
      folders.add(link);
    }
  });

  // Taking a maintenance page for an empty folder would withdraw everything in it.
  if (files.size + folders.size === 0 && !SERVER_INDEX.test(html)) {
    throw new SourceError(
      "not-a-folder",
      message("harvesters.waf.notAFolder", { path: new URL(url).pathname }),
    );
  }
  return { url, files: [...files.values()], folders: [...folders], children: children.size };
}

/** `texts[n]` is what stands before link n. */
function linksIn(html: string): { links: string[]; texts: string[] } {
  const links: string[] = [];
  const texts = [""];
  new Parser({
    onopentag(name, { href }) {
      if (name !== "a" || !href) return;
      links.push(href);
      texts.push("");
    },
    ontext: (text) => (texts[links.length] += text),
  }).end(html);
  return { links, texts };
}
