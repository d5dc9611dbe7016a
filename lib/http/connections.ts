import type { X509Certificate } from "node:crypto";
import type { LookupFunction, Socket } from "node:net";
import type { ConnectionOptions, TLSSocket } from "node:tls";
import { LRUCache } from "lru-cache";
import { Agent, buildConnector, type Dispatcher } from "undici";
import { type Config, config } from "../config";
import { AddressGuard } from "./address-guard";
import { Proxy, type Request } from "./proxy";

const CONNECT_TIMEOUT_MS = 20_000;
/** The client keeps its own, finer clocks for headers and bodies. */
const REPLY_LIMITS = { headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: 65_536 };

const pools = new WeakMap<Config, Connections>();

export function connections(): Connections {
  const settings = config();
  let pool = pools.get(settings);
  if (!pool) pools.set(settings, (pool = new Connections(settings)));
  return pool;
}

/** This process's kept-alive connections. Each was opened to an address that the guard passed. */
class Connections {
  readonly guard: AddressGuard;
  readonly #proxy: Proxy | undefined;
  readonly #agent: Agent;
  /** For the hosts that leave certificates out of their chain. */
  readonly #completing = new LRUCache<string, buildConnector.connector>({ max: 200 });

  constructor({ HARVEST_ALLOW_HOSTS, HARVEST_OFFLINE, HARVEST_PROXY_URL }: Config) {
    this.guard = new AddressGuard(HARVEST_ALLOW_HOSTS, HARVEST_OFFLINE);
    if (HARVEST_PROXY_URL)
      this.#proxy = new Proxy(new URL(HARVEST_PROXY_URL), this.guard, CONNECT_TIMEOUT_MS, REPLY_LIMITS);
    const usual = this.#connector();
    this.#agent = new Agent({
      ...REPLY_LIMITS,
      connect: (options, done) => (this.#completing.get(options.host ?? "") ?? usual)(options, done),
    });
  }

  async send(url: URL, request: Request): Promise<Dispatcher.ResponseData> {
    const proxy = this.#proxy;
    if (proxy?.mustForward(url)) return proxy.forward(url, request);
    try {
      return await this.#agent.request({ ...request, origin: url.origin, path: url.pathname + url.search });
    } catch (error) {
      if (!proxy?.mustForward(url)) throw error;
      return proxy.forward(url, request);
    }
  }

  /** The certificates that a host shows, its own first. Nothing is sent to it, so they need not be trusted. */
  async certificatesOf({ host, hostname, port, protocol }: URL): Promise<X509Certificate[]> {
    const connect = this.#connector({ rejectUnauthorized: false });
    const socket = await new Promise<Socket | TLSSocket>((resolve, reject) =>
      connect({ host, hostname: hostname.replace(/[[\]]/g, ""), port, protocol }, (error, opened) =>
        error ? reject(error) : resolve(opened),
      ),
    );
    const shown: X509Certificate[] = [];
    for (let next = (socket as TLSSocket).getPeerX509Certificate(); next; next = next.issuerCertificate)
      shown.push(next);
    socket.destroy();
    return shown;
  }

  /** From now on, a host's chain is checked against these authorities. */
  verifyWith({ host }: URL, ca: string[]): void {
    this.#completing.set(host, this.#connector({ ca }));
  }

  #connector(tls: Pick<ConnectionOptions, "ca" | "rejectUnauthorized"> = {}): buildConnector.connector {
    const proxy = this.#proxy;
    if (!proxy) return buildConnector({ ...tls, ...throughGuard(this.guard), timeout: CONNECT_TIMEOUT_MS });

    const startTls = buildConnector({ ...tls, timeout: CONNECT_TIMEOUT_MS });
    return (options, done) => {
      proxy.tunnel(options).then(
        (httpSocket) =>
          options.protocol === "https:" ? startTls({ ...options, httpSocket }, done) : done(null, httpSocket),
        (error: Error) => done(error, null),
      );
    };
  }
}

function throughGuard(guard: AddressGuard): buildConnector.BuildOptions {
  const lookup: LookupFunction = (hostname, _options, done) => {
    guard.resolve(hostname).then(
      (addresses) => done(null, addresses),
      (error: Error) => done(error, []),
    );
  };
  // Node's own 250 ms for each address is less than a round trip to the other side of the world.
  return { lookup, autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 2500 };
}
