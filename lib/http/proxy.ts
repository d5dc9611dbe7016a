import { isIPv6, type Socket } from "node:net";
import { type buildConnector, type Dispatcher, Pool } from "undici";
import { message } from "../messages/message";
import { SourceError } from "../model/errors";
import type { AddressGuard } from "./address-guard";
import { basicAuthorization, decodeComponent } from "./url-secrets";

/** How a proxy says that it makes no tunnel to a port. As shipped, Squid makes them only to 443. */
const NO_TUNNEL = [403, 405, 501];

export type Request = Omit<Dispatcher.RequestOptions, "origin" | "path" | "headers"> & {
  headers: Record<string, string>;
};

/** The operator's proxy, which is asked for nothing that the guard has not passed. */
export class Proxy {
  readonly #pool: Pool;
  readonly #login: Record<string, string>;
  readonly #portsWithoutTunnel = new Set<string>();

  constructor(
    url: URL,
    private readonly guard: AddressGuard,
    private readonly connectTimeoutMs: number,
    options: Pool.Options,
  ) {
    this.#pool = new Pool(url.origin, options);
    const [username, password] = [decodeComponent(url.username), decodeComponent(url.password)];
    this.#login = username ? { "proxy-authorization": basicAuthorization(username, password) } : {};
  }

  /** Tunnels to the checked address: given the name, the proxy might resolve it to another. */
  async tunnel({ hostname, port, protocol }: buildConnector.Options): Promise<Socket> {
    const addresses = this.guard.listsName(hostname) ? [] : await this.guard.resolve(hostname);
    const host = (addresses.find(({ family }) => family === 4) ?? addresses[0])?.address ?? hostname;
    const path = `${isIPv6(host) ? `[${host}]` : host}:${port || (protocol === "https:" ? 443 : 80)}`;

    const signal = AbortSignal.timeout(this.connectTimeoutMs);
    const { socket, statusCode } = await this.#pool
      .connect({ path, headers: { host: path, ...this.#login }, signal })
      .catch(unreachable);
    if (statusCode === 200) return socket as Socket;

    socket.on("error", () => {}).destroy();
    if (protocol === "http:" && NO_TUNNEL.includes(statusCode)) this.#portsWithoutTunnel.add(port);
    throw refusal(hostname, statusCode);
  }

  /** Whether the proxy has refused a tunnel that plain http can do without. */
  mustForward({ protocol, port }: URL): boolean {
    return protocol === "http:" && this.#portsWithoutTunnel.has(port);
  }

  /** Hands the request itself to the proxy. That picks among the name's addresses, so each must pass. */
  async forward(url: URL, request: Request): Promise<Dispatcher.ResponseData> {
    await this.guard.checkEveryAddress(url.hostname);
    const headers = { ...request.headers, host: url.host, ...this.#login };
    const reply = await this.#pool.request({ ...request, path: url.href, headers }).catch(unreachable);

    // Squid marks its own refusals, and so does a Squid in front of the source, whose 5xx are the source's.
    const { statusCode } = reply;
    if (statusCode !== 407 && !(statusCode === 403 && reply.headers["x-squid-error"])) return reply;
    reply.body.on("error", () => {}).destroy();
    throw refusal(url.hostname, statusCode);
  }
}

function unreachable(cause: unknown): never {
  throw new SourceError("proxy", message("http.proxy.unreachable"), { cause });
}

function refusal(host: string, status: number): SourceError {
  const words = message("http.proxy.refused", { host, status });
  return new SourceError("proxy", words, { remedy: status < 500 ? "settings" : "retry" });
}
