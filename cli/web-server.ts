import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { z } from "zod";
import { config } from "@/lib/config";
import { messageOf } from "@/lib/model/errors";
import { dropStalledReader } from "@/lib/shares/drop-stalled-reader";
import { compressReply } from "./compress-reply";

const DRAIN_MS = 5000;

/** Starts the portal, and returns a function that stops it. `root` is the package's folder. */
export async function startWebServer(root: string, dev: boolean): Promise<() => Promise<void>> {
  const { HOST, PORT } = config();
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  if (!dev) useBuiltConfig(root);

  const { default: next } = await import("next");
  const app = next({ dir: root, dev, hostname: HOST, port: PORT, quiet: !dev });
  await app.prepare();
  const handle = app.getRequestHandler();

  // An upload may take long, so only the wait for headers is limited.
  const server = createServer(
    { requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 65_000 },
    (request, response) => {
      // The last entry is then always the real peer, whatever the client claims before it.
      const hops = [request.headers["x-forwarded-for"] ?? [], request.socket.remoteAddress ?? []];
      request.headers["x-forwarded-for"] = hops.flat().join(", ");
      dropStalledReader(response);
      compressReply(request, response, () => void handle(request, response));
    },
  );
  await once(server.listen(PORT, HOST), "listening").catch((error: unknown) => {
    throw new Error(`Cannot listen on ${HOST}:${PORT}, so check HOST and PORT (${messageOf(error)}).`);
  });

  return async () => {
    const cutOff = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
    await once(server.close(), "close");
    clearTimeout(cutOff);
  };
}

/** As Next's own standalone server does: the build's settings, with no compiler loaded to read them again. */
function useBuiltConfig(root: string): void {
  const manifest = join(root, ".next/required-server-files.json");
  if (!existsSync(manifest)) throw new Error("The portal is not built, so run `npm run build` first.");
  const built = z.object({ config: z.unknown() }).parse(JSON.parse(readFileSync(manifest, "utf8")));
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(built.config);
}
