import type { GatherContext } from "../harvester";
import type { OaiOptions } from "./options";
import { ask } from "./requests";

export const DUBLIN_CORE = "oai_dc";
const DCAT_AP = "dcat_ap";
const DATACITE = ["oai_datacite", "datacite"];

/**
 * The prefixes to try, best first. A format that was chosen, or has been used, is the only one: changing
 * it would rewrite every record.
 */
export async function prefixesToTry(
  context: Pick<GatherContext<OaiOptions>, "http" | "url" | "options" | "memory">,
): Promise<string[]> {
  const inUse = typeof context.memory === "string" ? context.memory : undefined;
  const settled = context.options.metadataPrefix || inUse;
  if (settled) return [settled];

  try {
    const { answer } = await ask(context, "ListMetadataFormats");
    const offered = answer
      .texts("metadataFormat/metadataPrefix")
      .filter((prefix) => prefix === DCAT_AP || /datacite/i.test(prefix));
    const best = [DCAT_AP, ...DATACITE].find((prefix) => offered.includes(prefix)) ?? offered.sort().at(-1);
    return best ? [best, DUBLIN_CORE] : [DUBLIN_CORE];
  } catch {
    // Asking for each in turn reaches the same choice as the list would have, unless that was DCAT-AP.
    return [...DATACITE, DUBLIN_CORE];
  }
}
