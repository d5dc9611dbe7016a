import type { HttpClient } from "../../http/types";
import { message } from "../../messages/message";
import { readResource } from "../arcgis/rest";
import type { Candidate, DetectContext } from "../harvester";
import { asText } from "../shared/loose-json";
import { probe } from "../shared/urls";
import { readPortalAddress } from "./portal";

const PROVEN = { confidence: 0.96, note: message("harvesters.arcgisPortal.richer") };

export async function detect({ url: pasted, http }: DetectContext): Promise<Candidate[]> {
  const { root, group, organisation, item } = readPortalAddress(pasted);
  if (group) return detectGroup(http, root, group);

  // ArcGIS Enterprise lies under the name of its web adaptor.
  const isInside = /\/(?:home\/|sharing\/rest)/.test(pasted.pathname);
  const folders = [pasted.pathname.split("/", 2).join("/"), "/", "/portal", "/arcgis"];
  const roots = isInside ? [root] : folders.map((folder) => pasted.origin + folder.replace(/\/$/, ""));
  const found = await probe(roots, async (url) => {
    const portals = `${url}/sharing/rest/portals`;
    const portal = await readResource(http, `${portals}/${organisation ?? "self"}`);
    if (typeof portal.isPortal !== "boolean") return undefined;
    if (portal.id || portal.isPortal)
      return {
        ...PROVEN,
        url: organisation ? `${portals}/${organisation}` : url,
        title: asText(portal.name),
      };

    // On the host that everyone shares, an item's page leads to its organisation.
    const owner =
      item && asText((await readResource(http, `${url}/sharing/rest/content/items/${item}`)).orgId);
    if (owner) return { ...PROVEN, url: `${portals}/${encodeURIComponent(owner)}` };
    return { url, confidence: 0.6, note: message("harvesters.arcgisPortal.needsScope") };
  });
  return found.slice(0, 1);
}

async function detectGroup(http: HttpClient, root: string, id: string): Promise<Candidate[]> {
  const group = await readResource(http, `${root}/sharing/rest/community/groups/${id}`);
  if (group.id !== id) return [];
  const note = message("harvesters.arcgisPortal.onlyGroup");
  return [{ ...PROVEN, url: `${root}/home/group.html?id=${id}`, title: asText(group.title), note }];
}
