import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";
import { until } from "../support/cli";

const START_TIMEOUT_MS = 90_000;

/** A scratch folder and the programs run in it, which last until the test file ends. */
export function workshop(environment: (folder: string) => Record<string, string> = () => ({})) {
  const folder = mkdtempSync(join(tmpdir(), "harvest-interop-"));
  // CGI programs are run as "nobody".
  chmodSync(folder, 0o755);
  const options = { cwd: folder, env: { ...process.env, ...environment(folder) } };
  const stops: (() => Promise<unknown>)[] = [];
  afterAll(async () => {
    await Promise.all(stops.map((stop) => stop()));
    rmSync(folder, { recursive: true, force: true });
  });

  return {
    folder,

    write(files: Record<string, string | object>) {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
      }
    },

    run: (command: string, args: string[]) => promisify(execFile)(command, args, options),

    /** Resolves once `url` answers, or for a port, once that takes a connection. */
    async start(command: string, args: string[], url: string | number) {
      const child = spawn(command, args, options);
      let output = "";
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
      await once(child, "spawn");
      const exited = once(child, "exit");
      stops.push(() => (child.kill("SIGKILL"), exited));

      const answers = () => {
        if (child.exitCode !== null) throw new Error(`${command} stopped:\n${output}`);
        if (typeof url === "number") {
          const socket = connect(url, "127.0.0.1");
          return once(socket, "connect").then(
            () => socket.destroy(),
            () => false,
          );
        }
        return fetch(url).then(
          (reply) => reply.arrayBuffer(),
          () => false,
        );
      };
      await until(`${command} answers`, answers, START_TIMEOUT_MS);
    },
  };
}

export const WELLS = {
  type: "FeatureCollection",
  features: ["North well", "South well", "East well"].map((title, index) => ({
    type: "Feature",
    id: `well-${index}`,
    properties: { title, type: "dataset", description: `Water levels at the ${title.toLowerCase()}` },
    geometry: { type: "Point", coordinates: [5 + index, 50 + index] },
  })),
};
