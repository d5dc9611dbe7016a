import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request as forward } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";

/** Ends TLS in front of a port, rewriting Host as nginx does by default. Its certificate is made in `folder`. */
export async function startHttpsProxy(port: number, folder: string) {
  const [key, cert] = [join(folder, "proxy.key"), join(folder, "proxy.crt")];
  const selfSigned = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1".split(" ");
  execFileSync("openssl", [...selfSigned, "-keyout", key, "-out", cert], { stdio: "ignore" });

  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (request, response) => {
    const headers = {
      ...request.headers,
      host: `127.0.0.1:${port}`,
      "x-forwarded-proto": "https",
      "x-forwarded-for": [request.headers["x-forwarded-for"] ?? [], request.socket.remoteAddress]
        .flat()
        .join(", "),
    };
    const inner = forward(
      { host: "127.0.0.1", port, method: request.method, path: request.url, headers },
      (reply) => reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    );
    request.pipe(inner).on("error", () => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
