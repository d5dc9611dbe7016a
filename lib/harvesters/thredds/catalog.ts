import type { HttpClient } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import type { XmlElement } from "@/lib/xml/element";
import { readXml, XML_TYPES } from "@/lib/xml/read";
import { hasCode } from "../shared/failures";
import { clockOf } from "../shared/source-clock";
import { unexpectedDocument } from "../shared/xml/request";

export interface Catalog {
  /** After redirects: the base for its links. */
  url: string;
  root: XmlElement;
  sourceTime: Date | undefined;
}

/** The XML behind a catalog's page, a dataset's page or a folder. */
export function catalogUrl(address: string | URL): string {
  const url = new URL(address);
  url.hash = "";
  url.searchParams.delete("dataset");
  url.pathname = /\.(?:html|xml)$/.test(url.pathname)
    ? url.pathname.replace(/\.html$/, ".xml")
    : `${url.pathname.replace(/\/+$/, "")}/catalog.xml`;
  return url.href;
}

export const pageOf = (catalog: string): string => catalog.replace(/\.xml(?=\?|$)/, ".html");

/** Version 5 has its top catalog a folder down. It redirects there, but a proxy in front of it may not. */
export function readTopCatalog(http: HttpClient, address: string): Promise<Catalog> {
  return readCatalog(http, address).catch((error: unknown) => {
    const lower = address.replace(/\/catalog\.xml$/, "/catalog/catalog.xml");
    if (address.includes("/catalog/") || lower === address || !hasCode(error, "not-found", "html-page"))
      throw error;
    return readCatalog(http, lower).catch(() => Promise.reject(error));
  });
}

export async function readCatalog(http: HttpClient, address: string): Promise<Catalog> {
  const response = await http.get(address, { accept: XML_TYPES });
  const root = readXml(response);
  // Shops and libraries have a catalog.xml too.
  if (root.name !== "catalog" || !root.toXml("*").includes("unidata.ucar.edu/"))
    throw unexpectedDocument(root, message("harvesters.thredds.catalog"));
  return { url: response.url, root, sourceTime: clockOf(response) };
}
