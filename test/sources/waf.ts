import { isoRecord } from "./iso-record";
import { type MockProtocol, notFound } from "./source";

/** An index page as nginx writes it. */
export function indexPage(rows: [name: string, details?: string][]): string {
  const lines = rows.map(([name, details = "-"]) => `<a href="${name}">${name}</a>   ${details}`);
  return `<html><head><title>Index of /</title></head><body><pre><a href="../">../</a>\n${lines.join("\n")}\n</pre></body></html>`;
}

export default {
  path: "/metadata/",
  handler: (catalog) => (url, response) => {
    if (url.pathname === "/metadata") return response.writeHead(301, { location: "/metadata/" }).end();
    if (url.pathname === "/metadata/") {
      response.setHeader("content-type", "text/html");
      return indexPage(catalog.send(catalog.records).map(({ id, modified }) => [`${id}.xml`, modified]));
    }
    const record = catalog.find(/^\/metadata\/(.+)\.xml$/.exec(url.pathname)?.[1] ?? "");
    return record ? isoRecord(record) : notFound(response);
  },
} satisfies MockProtocol;
