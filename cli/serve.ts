import { once } from "node:events";
import { setupLinkIfNeeded } from "@/lib/accounts/setup-link";
import { config } from "@/lib/config";
import { closeDatabase } from "@/lib/db";
import { writeLine } from "./output";
import { packageRoot } from "./package-root";
import { stopSignal, supervise } from "./processes";
import { startWebServer } from "./web-server";

export interface ServeOptions {
  worker: boolean;
  dev?: boolean;
}

/** Runs the portal until a signal stops it. The worker is another process, so that parsing never stalls a page. */
export async function serve({ worker, dev = false }: ServeOptions, greeting: string[] = []): Promise<void> {
  const signal = stopSignal();
  const { HARVEST_PUBLIC_URL } = config();
  const setupLink = await setupLinkIfNeeded();
  // The portal's build has its own copy of the database code, and opens its own connections.
  await closeDatabase();

  const stopWebServer = await startWebServer(packageRoot(), dev);
  const working = worker && supervise("worker", signal);

  await writeLine(`Harvest Manager is running at ${HARVEST_PUBLIC_URL}`);
  if (setupLink) await writeLine(`Open this one-time link to create the first administrator:\n${setupLink}`);
  for (const line of greeting) await writeLine(line);

  if (!signal.aborted) await once(signal, "abort");
  await Promise.all([stopWebServer(), working]);
}
