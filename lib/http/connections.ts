import { isIPv6, type LookupFunction, type Socket } from "node:net";
import { Agent, buildConnector, type Dispatcher, Pool } from "undici";
import { type Config, config } from "../config";
import { message } from "../messages/message";
import { SourceError } from "../model/errors";
import { AddressGuard } from "./address-guard";
import { basicAuthorization, decodeComponent } from "./url-secrets";

export interface Connections {
  guard: AddressGuard;
  dispatcher: Dispatcher;
}

const CONNECT_TIMEOUT_MS = 20_000;
const pools = new WeakMap<Config, Connections>();

/** This process's kept-alive connections. Each was opened to an address that the guard passed. */
export function connections(): Connections {
  const settings = config();
  let pool = pools.get(settings);
  if (!pool) pools.set(settings, (pool = open(settings)));
  return pool;
}

function open({ HARVEST_ALLOW_HOSTS, HARVEST_OFFLINE, HARVEST_PROXY_URL }: Config): Connections {
  const guard = new AddressGuard(HARVEST_ALLOW_HOSTS, HARVEST_OFFLINE);
  const connect = HARVEST_PROXY_URL ? throughProxy(guard, new URL(HARVEST_PROXY_URL)) : directly(guard);
  // The client keeps its own, finer clocks for headers and bodies.
  const dispatcher = new Agent({ connect, headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: 65_536 });
  return { guard, dispatcher };
}

function directly(guard: AddressGuard): buildConnector.connector {
  const lookup: LookupFunction = (hostname, _options, done) => {
    guard.resolve(hostname).then(
      (addresses) => done(null, addresses),
      (error: Error) => done(error, []),
    );
  };
  // Node's own 250 ms for each address is less than a round trip to the other side of the world.
  const everyAddress = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 2500 };
  return buildConnector({ lookup, ...everyAddress, timeout: CONNECT_TIMEOUT_MS });
}

/** Tunnels to the checked address: given the name, the proxy might resolve it to another. */
function throughProxy(guard: AddressGuard, proxyUrl: URL): buildConnector.connector {
  const proxy = new Pool(proxyUrl.origin, { headersTimeout: CONNECT_TIMEOUT_MS });
  const startTls = buildConnector({ timeout: CONNECT_TIMEOUT_MS });
  const [username, password] = [decodeComponent(proxyUrl.username), decodeComponent(proxyUrl.password)];
  const login = username ? { "proxy-authorization": basicAuthorization(username, password) } : {};

  async function tunnel({ hostname, port, protocol }: buildConnector.Options): Promise<Socket> {
    const addresses = guard.listsName(hostname) ? [] : await guard.resolve(hostname);
    const host = (addresses.find(({ family }) => family === 4) ?? addresses[0])?.address ?? hostname;
    const path = `${isIPv6(host) ? `[${host}]` : host}:${port || (protocol === "https:" ? 443 : 80)}`;

    const { socket, statusCode } = await proxy
      .connect({ path, headers: { host: path, ...login } })
      .catch((cause: unknown) => {
        throw new SourceError("proxy", message("http.proxy.unreachable"), { cause });
      });
    if (statusCode === 200) return socket as Socket;

    socket.on("error", () => {}).destroy();
    const words = message("http.proxy.refused", { host: hostname, status: statusCode });
    throw new SourceError("proxy", words, { remedy: statusCode < 500 ? "settings" : "retry" });
  }

  return (options, done) => {
    tunnel(options).then(
      (httpSocket) =>
        options.protocol === "https:" ? startTls({ ...options, httpSocket }, done) : done(null, httpSocket),
      (error: Error) => done(error, null),
    );
  };
}
