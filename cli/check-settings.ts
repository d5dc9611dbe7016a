import { accessSync, constants, mkdirSync } from "node:fs";
import { config } from "@/lib/config";
import { messageOf } from "@/lib/model/errors";

/** Finds the faults in settings that reading them cannot, so that they stop start-up and not a later job. */
export async function checkSettings(): Promise<void> {
  const { HARVEST_DATA_DIR, HARVEST_ALLOW_HOSTS, HARVEST_OFFLINE, HARVEST_PLUGINS } = config();
  try {
    mkdirSync(HARVEST_DATA_DIR, { recursive: true, mode: 0o700 });
    accessSync(HARVEST_DATA_DIR, constants.W_OK);
  } catch (error) {
    throw new Error(
      `The setting HARVEST_DATA_DIR must name a folder that can be written (${messageOf(error)}).`,
      { cause: error },
    );
  }

  if (HARVEST_ALLOW_HOSTS.length > 0) {
    const { AddressGuard } = await import("@/lib/http/address-guard");
    new AddressGuard(HARVEST_ALLOW_HOSTS, HARVEST_OFFLINE);
  }
  if (HARVEST_PLUGINS.length > 0) await (await import("@/lib/harvesters/registry")).allHarvesters();
}
