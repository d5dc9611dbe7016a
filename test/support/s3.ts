import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request, type IncomingMessage, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { freePort, until } from "./cli";

/** Answers in the server's place, or calls `pass`. With `bytes`, the connection breaks after that many. */
type Interference = (
  request: IncomingMessage,
  response: ServerResponse,
  pass: (bytes?: number) => void,
) => unknown;

/** s3rver on loopback, with a bucket named "harvest". Sets the variables that lead this process and its children to it. */
export async function startS3rver() {
  const [folder, port] = [mkdtempSync(join(tmpdir(), "harvest-s3-")), await freePort()];
  const program = createRequire(import.meta.url).resolve("s3rver/bin/s3rver.js");
  const flags = ["-d", folder, "-a", "127.0.0.1", "-p", String(port), "-s", "--configure-bucket", "harvest"];
  // It makes the token for a listing's next page with DES.
  const child = spawn(process.execPath, ["--openssl-legacy-provider", program, ...flags], {
    stdio: "ignore",
  });
  const answers = () =>
    fetch(`http://127.0.0.1:${port}/harvest`).then(
      ({ ok }) => ok,
      () => false,
    );
  await until("s3rver answers", answers, 60_000);

  Object.assign(process.env, {
    AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${port}`,
    AWS_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: "S3RVER",
    AWS_SECRET_ACCESS_KEY: "S3RVER",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_CONFIG_FILE: join(folder, "none"),
    AWS_SHARED_CREDENTIALS_FILE: join(folder, "none"),
  });
  for (const name of ["AWS_PROFILE", "AWS_SESSION_TOKEN"]) delete process.env[name];

  return {
    port,
    /** A value for HARVEST_STORAGE_URL that nothing has used. */
    newPrefix: () => `s3://harvest/installs/${randomUUID()}`,
    async stop() {
      child.kill("SIGKILL");
      await once(child, "exit");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** The same, behind a proxy that notes each request and can fail as a network does. */
export async function startS3() {
  const server = await startS3rver();
  const s3 = {
    newPrefix: server.newPrefix,
    /** Such as "GET /harvest/installs/ID/uploads/ID". */
    requests: [] as string[],
    interfere: undefined as Interference | undefined,
    goDown: () => void (s3.interfere = (request) => request.destroy()),
    comeBack: () => void (s3.interfere = undefined),
    async stop() {
      proxy.close().closeAllConnections();
      await server.stop();
    },
  };

  const proxy = createServer((incoming, response) => {
    const { method, url: path = "", headers } = incoming;
    s3.requests.push(`${method} ${path.split("?")[0]}`);
    const pass = (bytes?: number) => {
      const onward = request({ host: "127.0.0.1", port: server.port, method, path, headers }, (reply) => {
        response.writeHead(reply.statusCode!, reply.headers);
        if (bytes === undefined) return void pipeline(reply, response, () => {});
        reply.once("data", (piece: Buffer) => {
          response.write(piece.subarray(0, bytes), () => response.destroy());
          reply.destroy();
        });
      });
      pipeline(incoming, onward, (error) => error && response.destroy());
    };
    if (s3.interfere) s3.interfere(incoming, response, pass);
    else pass();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  process.env.AWS_ENDPOINT_URL_S3 = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  return s3;
}

export type S3 = Awaited<ReturnType<typeof startS3>>;

export const TEST_SECRET = "a made-up secret for the nodes of one test";
