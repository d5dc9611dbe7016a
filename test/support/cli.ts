import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export type Environment = Record<string, string | undefined>;

/** The built command line, as users run it. `npm test` builds it first. */
const BIN = join(import.meta.dirname, "../../bin/harvest-manager.cjs");

const OFFLINE = { HARVEST_OFFLINE: "1", HARVEST_ALLOW_HOSTS: "127.0.0.1" };

export interface Started {
  child: ChildProcess;
  stdout: string;
  stderr: string;
  /** Resolves with the exit code, or null after a signal. */
  exited: Promise<number | null>;
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

export function startCli(parameters: string[], env: Environment = {}, input = ""): Started {
  const child = spawn(process.execPath, [BIN, ...parameters], {
    env: { ...process.env, ...OFFLINE, ...env },
  });
  const started: Started = {
    child,
    stdout: "",
    stderr: "",
    exited: once(child, "exit").then(([code]) => code as number | null),
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return started.exited;
    },
  };
  child.stdout.setEncoding("utf8").on("data", (text: string) => (started.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (started.stderr += text));
  child.stdin.end(input);
  return started;
}

/** As a power cut would: the processes that it has started get no chance to hand their work back. */
export function killWithChildren(started: Started) {
  started.child.kill("SIGSTOP");
  const { stdout } = spawnSync("ps", ["-o", "pid=", "--ppid", String(started.child.pid)], {
    encoding: "utf8",
  });
  for (const pid of stdout.match(/\d+/g) ?? []) process.kill(Number(pid), "SIGKILL");
  return started.stop("SIGKILL");
}

export async function runCli(parameters: string[], env?: Environment, input?: string) {
  const started = startCli(parameters, env, input);
  const [code] = await once(started.child, "close");
  return { code: code as number, stdout: started.stdout, stderr: started.stderr };
}

/** Runs a command that must succeed, with `--json`, and returns each line's object. */
export async function cliJson(parameters: string[], env?: Environment, input?: string) {
  const { code, stdout, stderr } = await runCli([...parameters, "--json"], env, input);
  if (code !== 0) throw new Error(`${parameters.join(" ")} exited with ${code}: ${stderr}`);
  return stdout.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
}

/** Adds an administrator to an install, and returns their API token. */
export async function addAdministrator(email: string, env: Environment): Promise<string> {
  await cliJson(["user", "add", email, "--role", "admin", "--password-stdin"], env, "a long test password");
  const [{ token }] = await cliJson(["token", "create", email], env);
  return token;
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function until<Value>(what: string, check: () => Value | Promise<Value>, timeoutMs = 30_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(10)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Gave up waiting until ${what}.`);
}

/** Starts the built portal, with its worker, on a free port. */
export async function startPortal(env: Environment, parameters = ["serve"]) {
  const PORT = env.PORT ?? String(await freePort());
  const started = startCli(parameters, { ...env, PORT });
  await until(
    "the portal listens",
    () => {
      if (started.child.exitCode !== null) throw new Error(`The portal stopped: ${started.stderr}`);
      return started.stdout.includes("is running at");
    },
    90_000,
  );
  return Object.assign(started, { url: `http://127.0.0.1:${PORT}` });
}
