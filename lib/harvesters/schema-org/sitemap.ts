import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { config } from "@/lib/config";
import { decodeReply } from "@/lib/http/decode-text";
import { maxPieceLength, pastSetting } from "@/lib/http/limits";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { parseXml } from "@/lib/xml/parse";
import { XML_TYPES } from "@/lib/xml/read";
import { resolveUrl } from "../shared/urls";
import { unexpectedDocument } from "../shared/xml/request";
import type { Crawler } from "./crawler";

export interface Location {
  url: string;
  lastmod?: string;
}

export interface Sitemap {
  pages: Location[];
  /** Of an index. */
  sitemaps: Location[];
}

/** Reads an index, a list in XML, or one of plain lines. Any of them may be gzipped, and all are in UTF-8. */
export async function readSitemap(crawler: Crawler, url: string): Promise<Sitemap> {
  const reply = await crawler.get(url, { accept: XML_TYPES });
  const text = decodeReply(await unpacked(reply.bytes));
  const located = (address: string | undefined, lastmod?: string): Location | [] => {
    const page = resolveUrl(address, reply.url)?.split("#")[0];
    // A copy, since a slice would keep the whole file in memory.
    return page?.startsWith("http") ? { url: page, lastmod: structuredClone(lastmod) } : [];
  };
  if (/^\s*https?:\/\//.test(text))
    return { pages: text.split("\n").flatMap((line) => located(line)), sitemaps: [] };

  const root = parseXml(text);
  // A site may name its news feed as a sitemap too.
  if (!["urlset", "sitemapindex", "rss", "feed"].includes(root.name))
    throw unexpectedDocument(root, message("harvesters.schemaOrg.sitemap"));
  const listed = (name: string): Location[] =>
    root.all(name).flatMap((item) => located(item.text("loc"), item.text("lastmod")));
  return { pages: listed("url"), sitemaps: listed("sitemap") };
}

/** A .gz file is not sent as compressed, so it arrives packed. */
async function unpacked(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return promisify(gunzip)(bytes, { maxOutputLength: maxPieceLength() }).catch((cause: unknown) => {
    throw cause instanceof RangeError
      ? pastSetting(
          message("harvesters.schemaOrg.sitemapTooLarge", { limit: config().HARVEST_MAX_RESPONSE_MB }),
        )
      : new SourceError("bad-compression", message("harvesters.schemaOrg.sitemapDamaged"), { cause });
  });
}
