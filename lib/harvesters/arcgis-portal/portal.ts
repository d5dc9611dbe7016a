import type { HttpClient, RequestOptions } from "../../http/types";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import { readResource, unlessError } from "../arcgis/rest";
import { entriesOf } from "../shared/entries";
import { unexpectedReply } from "../shared/failures";
import { getObject } from "../shared/json-document";
import { asNumber, asText, type JsonObject } from "../shared/loose-json";
import type { Listed } from "../shared/paging";

export interface Address {
  /** What comes before /home and /sharing. */
  root: string;
  group?: string;
  organisation?: string;
  item?: string;
}

export function readPortalAddress(url: string | URL): Address {
  const { origin, pathname, searchParams } = new URL(url);
  const id = /^\w+$/.exec(searchParams.get("id") ?? "")?.[0];
  return {
    root: origin + pathname.replace(/\/(?:home|sharing|apps)(?:\/.*)?$|\/+$/, ""),
    group: pathname.endsWith("/group.html") ? id : /\/sharing\/rest\/\w+\/groups\/(\w+)/.exec(pathname)?.[1],
    organisation: /\/sharing\/rest\/portals\/(?!self\b)(\w+)/.exec(pathname)?.[1],
    item: pathname.endsWith("/item.html") ? id : /\/sharing\/rest\/content\/items\/(\w+)/.exec(pathname)?.[1],
  };
}

export function isAllOfArcGisOnline(url: string | URL): boolean {
  const { group, organisation } = readPortalAddress(url);
  return !group && !organisation && /^(?:(?:www|maps|hub)\.)?arcgis\.com$/.test(new URL(url).hostname);
}

/** Whose items are searched, and where. */
export interface Scope {
  searchUrl: string;
  clause?: string;
  /** The organisation's name. */
  name?: string;
}

export async function findScope(http: HttpClient, url: string): Promise<Scope> {
  const { root, group, organisation = "self" } = readPortalAddress(url);
  // A plain search for a group that is gone or closed would find nothing, and this one fails.
  if (group) return { searchUrl: `${root}/sharing/rest/content/groups/${group}/search` };

  const portal = await readResource(http, `${root}/sharing/rest/portals/${organisation}`);
  const id = /^\w+$/.exec(asText(portal.id) ?? "")?.[0];
  // ArcGIS Enterprise has only one organisation. ArcGIS Online would answer for all the world.
  if (!id && portal.isPortal !== true)
    throw new SourceError("no-scope", message("harvesters.arcgisPortal.noOrganisation"), {
      remedy: "settings",
    });
  return { searchUrl: `${root}/sharing/rest/search`, clause: id && `orgid:${id}`, name: asText(portal.name) };
}

export async function searchItems(
  http: HttpClient,
  { searchUrl, clause, name }: Scope,
  { clauses, start = 1, num }: { clauses: (string | undefined)[]; start?: number; num: number },
  options?: RequestOptions,
): Promise<Listed<JsonObject>> {
  const q = [clause, ...clauses].filter(Boolean).join(" AND ");
  const query = { f: "json", q, sortField: "created", sortOrder: "asc", start, num };
  const { body, sourceTime } = await getObject(http, searchUrl, { ...options, query });
  const { results } = unlessError(body);
  const total = asNumber(body.total);
  if (!Array.isArray(results) || total === undefined)
    throw unexpectedReply(message("harvesters.arcgisPortal.notASearch"));

  const entries = entriesOf(results, (item) => item.id);
  // An item names only the account that owns it, and must be enough for a re-import.
  if (name) for (const entry of entries) if ("raw" in entry) entry.raw.orgName = name;
  return { entries, total, sourceTime };
}
