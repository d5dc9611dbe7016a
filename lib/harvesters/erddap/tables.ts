import { message } from "../../messages/message";
import { unexpectedReply } from "../shared/failures";
import { asObject, asText } from "../shared/loose-json";
import { bareUrl } from "../shared/urls";

export type Row = Partial<Record<string, string>>;

/** ERDDAP answers everything as a table. Its lists call one column "datasetID" or "Dataset ID", and both are `datasetid` here. */
export function rowsOf(reply: unknown, requiredColumn: string): Row[] {
  const { columnNames, rows } = asObject(asObject(reply).table);
  const names = Array.isArray(columnNames)
    ? columnNames.map((name) => String(name).replaceAll(" ", "").toLowerCase())
    : [];
  if (!names.includes(requiredColumn) || !Array.isArray(rows))
    throw unexpectedReply(message("harvesters.erddap.notATable"));

  return rows.map((cells: unknown) => {
    const row: Row = {};
    if (Array.isArray(cells)) names.forEach((name, column) => (row[name] = asText(cells[column])));
    return row;
  });
}

const PAGES =
  /\/(?:(?:tabledap|griddap|info|search|categorize|files|wms|metadata|rss)(?:\/.*)?|[\w-]+\.(?:html|json))$/;

/** The server's root, from any of its pages in any language. It is not always called /erddap. */
export function rootOf(url: string | URL): string {
  const { origin, pathname } = new URL(bareUrl(url));
  return (
    origin + (/^.*?\/erddap(?=\/|$)/i.exec(pathname)?.[0] ?? pathname.replace(PAGES, "").replace(/\/$/, ""))
  );
}

export const infoUrl = (url: string, id: string, type: "html" | "json"): string =>
  `${rootOf(url)}/info/${encodeURIComponent(id)}/index.${type}`;
