import { execFileSync, spawn, type ChildProcess, execFile } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { freePort, until } from "./cli";

export interface Server {
  url: string;
  /** Stops it with no chance to tidy up, and starts it again on the same port. It refuses work for `awayMs`. */
  crashAndRestart(awayMs?: number): Promise<void>;
  stop(): Promise<void>;
}

/** Debian keeps the server's programs off PATH. */
function postgresProgram(name: string) {
  const root = "/usr/lib/postgresql";
  const folders = existsSync(root)
    ? readdirSync(root).map((version) => join(root, version, "bin", name))
    : [];
  return folders.findLast((path) => existsSync(path)) ?? name;
}

async function run(start: () => ChildProcess, ready: string, crashSignal: NodeJS.Signals) {
  let child: ChildProcess;
  async function up(awaited = ready) {
    let output = "";
    child = start().on("error", (error) => (output += error.message));
    for (const stream of [child.stdout, child.stderr])
      stream?.on("data", (text) => (output = output.slice(-4000) + text));
    await until(
      `the server says "${awaited}"`,
      () => {
        if (child.exitCode !== null) throw new Error(`The server stopped: ${output}`);
        return output.includes(awaited);
      },
      120_000,
    );
  }
  async function down() {
    child.kill(crashSignal);
    await once(child, "exit");
  }
  await up();
  return { down, up };
}

/** A PostgreSQL of its own on loopback, with stock durability. */
export async function startPostgres(): Promise<Server> {
  const folder = mkdtempSync(join(tmpdir(), "harvest-postgres-"));
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "postgres"]));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g"), cwd: folder } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  execFileSync(
    postgresProgram("initdb"),
    ["-D", folder, "-U", "harvest", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"],
    user,
  );

  const port = await freePort();
  const flags = [
    "-D",
    folder,
    "-p",
    String(port),
    "-h",
    "127.0.0.1",
    "-k",
    "",
    "-N",
    "200",
    "--hot_standby=off",
  ];
  const server = await run(
    () => spawn(postgresProgram("postgres"), flags, user ?? {}),
    "ready to accept",
    "SIGQUIT",
  );
  return {
    url: `postgres://harvest@127.0.0.1:${port}/postgres`,
    async crashAndRestart(awayMs = 0) {
      await server.down();
      if (!awayMs) return server.up();
      // A standby turns connections away with the same words as a server that is recovering from a crash.
      execFileSync("touch", [join(folder, "standby.signal")], user);
      await server.up("entering standby mode");
      await sleep(awayMs);
      await promisify(execFile)(postgresProgram("pg_ctl"), ["promote", "-D", folder, "-w"], user ?? {});
    },
    stop: () => server.down().then(() => rmSync(folder, { recursive: true, force: true })),
  };
}

/** A Redis that saves nothing, so every restart wipes it. */
export async function startRedis(): Promise<Server> {
  const port = await freePort();
  const flags = [
    "--port",
    String(port),
    "--bind",
    "127.0.0.1",
    "--save",
    "",
    "--dir",
    tmpdir(),
    "--dbfilename",
    `unused-${port}.rdb`,
  ];
  const server = await run(() => spawn("redis-server", flags), "Ready to accept", "SIGKILL");
  return {
    url: `redis://127.0.0.1:${port}`,
    crashAndRestart: (awayMs = 0) =>
      server
        .down()
        .then(() => sleep(awayMs))
        .then(() => server.up()),
    stop: server.down,
  };
}
