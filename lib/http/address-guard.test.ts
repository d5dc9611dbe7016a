import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import fc from "fast-check";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { configure } from "@/lib/config";
import stac from "@/lib/harvesters/stac";
import { certificateAuthority, FOR_LOOPBACK } from "@/test/support/certificates";
import { readSource } from "@/test/support/read-source";
import { serveInTest } from "@/test/support/serve-in-test";
import { AddressGuard } from "./address-guard";
import { isPublicAddress } from "./addresses";
import { createHttpClient } from "./client";

// No test here asks a real resolver: every name is given one of this file's own servers.
const lookup = vi.hoisted(() => vi.fn());
vi.mock("node:dns/promises", () => ({ lookup }));
const resolveTo = (...addresses: string[]) =>
  lookup.mockResolvedValue(addresses.map((address) => ({ address, family: 4 })));

afterEach(() => {
  lookup.mockReset();
  configure({ HARVEST_OFFLINE: "1", HARVEST_ALLOW_HOSTS: "127.0.0.1", HARVEST_PROXY_URL: undefined });
});

const issue = certificateAuthority();
const get = (url: string) => createHttpClient({ retries: 0 }).get(url);

/** A server on a second loopback address, which is not allowed. It counts connections, not requests. */
async function forbiddenServer() {
  const server = createServer((_request, response) => response.end("{}"));
  const seen = { connections: 0, port: 0, url: "" };
  server.on("connection", () => seen.connections++);
  await once(server.listen(0, "127.0.0.2"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return Object.assign(seen, { port, url: `http://127.0.0.2:${port}` });
}

describe("the address classifier", () => {
  test.each(
    `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.0.7 172.31.0.1 192.168.1.1 192.0.0.8 198.18.0.1 224.0.0.1
     240.0.0.1 255.255.255.255 :: ::1 fc00::1 fe80::1 fec0::1 ff02::1 2001:db8::1 2001::1 64:ff9b:1::1
     ::ffff:10.0.0.1 ::ffff:0:a00:1 ::a00:1 64:ff9b::a00:1 2002:a00:1::`.split(/\s+/),
  )("%s is not public", (address) => expect(isPublicAddress(address)).toBe(false));

  test.each(["93.184.215.14", "172.32.0.1", "2606:2800:21f::1"])("%s is public", (address) =>
    expect(isPublicAddress(address)).toBe(true),
  );

  test("an IPv4 address keeps its verdict inside an IPv6 one", () => {
    const embedded = fc.property(fc.ipV4(), (address) => {
      const hex = Buffer.from(address.split(".").map(Number)).toString("hex");
      const groups = `${hex.slice(0, 4)}:${hex.slice(4)}`;
      for (const wrapped of [`::ffff:${groups}`, `64:ff9b::${groups}`, `2002:${groups}::1`]) {
        expect(isPublicAddress(wrapped)).toBe(isPublicAddress(address));
      }
    });
    fc.assert(embedded, { seed: 36, numRuns: 500 });
  });

  test("HARVEST_ALLOW_HOSTS takes names, addresses and ranges, and refuses anything else", () => {
    const guard = new AddressGuard(["Intranet.test", "10.1.0.0/16", "[::1]"], true);
    const passes = (host: string) => () => guard.checkUrl(new URL(`http://${host}/`));
    for (const host of ["intranet.test.", "10.1.200.3", "[::1]"]) expect(passes(host)).not.toThrow();
    for (const host of ["x.intranet.test", "10.2.0.1", "[::2]"])
      expect(passes(host)).toThrow("HARVEST_OFFLINE");
    expect(() => new AddressGuard(["http://intranet.test"], false)).toThrow("not a host name");
  });
});

describe("an address that is not allowed is refused before connecting", () => {
  test("as the source, however it is spelled", async () => {
    configure({ HARVEST_OFFLINE: undefined });
    const forbidden = await forbiddenServer();
    for (const host of ["127.0.0.2", "2130706434", "0x7f.2", "[::ffff:127.0.0.2]"]) {
      await expect(get(`http://${host}:${forbidden.port}/`)).rejects.toMatchObject({
        code: "refused-address",
        remedy: "settings",
      });
    }
    expect(forbidden.connections).toBe(0);
  });

  test("behind a name, also among allowed addresses", async () => {
    configure({ HARVEST_OFFLINE: undefined });
    const forbidden = await forbiddenServer();
    resolveTo("127.0.0.2");
    await expect(get(`http://source.test:${forbidden.port}/`)).rejects.toMatchObject({
      code: "refused-address",
    });

    const allowed = await serveInTest(() => "here");
    resolveTo("127.0.0.2", "127.0.0.1");
    expect((await get(allowed.url.replace("127.0.0.1", "source.test"))).text()).toBe("here");
    expect(lookup).toHaveBeenCalledTimes(2);
    expect(forbidden.connections).toBe(0);
  });

  test("as a redirect, a next link or a download", async () => {
    const forbidden = await forbiddenServer();
    const source = await serveInTest(({ pathname }, response) =>
      pathname === "/moved"
        ? response.writeHead(302, { location: forbidden.url }).end()
        : { collections: [{ id: "a" }], links: [{ rel: "next", href: forbidden.url }] },
    );
    await expect(get(`${source.url}/moved`)).rejects.toMatchObject({ code: "offline" });
    await expect(createHttpClient().stream(`${forbidden.url}/a.csv`)).rejects.toMatchObject({
      code: "offline",
    });
    expect((await readSource(stac, source.url)).error).toMatchObject({ code: "offline" });
    expect(forbidden.connections).toBe(0);
  });

  test("but is reached once its range or its name is allowed", async () => {
    const server = await forbiddenServer();
    configure({ HARVEST_ALLOW_HOSTS: "127.0.0.0/30" });
    expect((await get(server.url)).status).toBe(200);
    configure({ HARVEST_ALLOW_HOSTS: "intranet.test" });
    resolveTo("127.0.0.2");
    expect((await get(`http://intranet.test:${server.port}`)).status).toBe(200);
  });
});

test("offline, a name is refused before any look-up", async () => {
  await expect(get("http://source.test/")).rejects.toMatchObject({ code: "offline" });
  expect(lookup).not.toHaveBeenCalled();
});

test("a redirect may lead only to http and https", async () => {
  const source = await serveInTest((_url, response) =>
    response.writeHead(302, { location: "ftp://x.test/" }).end(),
  );
  await expect(get(source.url)).rejects.toMatchObject({ code: "refused-scheme" });
});

test("a certificate's issuer is not fetched from an address that is not allowed", async () => {
  const forbidden = await forbiddenServer();
  const leaf = issue(
    "Leaf",
    issue("Middle"),
    ...FOR_LOOPBACK,
    `authorityInfoAccess=caIssuers;URI:${forbidden.url}/a.der`,
  );
  const { url } = await serveInTest(() => "", leaf);
  await expect(get(url)).rejects.toMatchObject({ code: "certificate" });
  expect(forbidden.connections).toBe(0);
});

test("nor is the rest of a download", async () => {
  const forbidden = await forbiddenServer();
  const { url } = await serveInTest((_, response, { headers }) =>
    headers.range
      ? response.writeHead(302, { location: forbidden.url }).end()
      : void response.writeHead(200, { etag: '"1"' }).write("start", () => response.destroy()),
  );
  await expect(get(url)).rejects.toMatchObject({ code: "offline" });
  expect(forbidden.connections).toBe(0);
});

describe("behind a proxy", () => {
  async function startProxy(password: string) {
    const targets: string[] = [];
    const proxy = createServer().on("connect", (request, socket) => {
      if (request.headers["proxy-authorization"] !== `Basic ${btoa("portal:p@ss")}`) {
        return void socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
      }
      targets.push(request.url!);
      const upstream = connect(Number(request.url!.split(":")[1]), "127.0.0.1");
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket
        .on("error", () => {})
        .pipe(upstream.on("error", () => {}))
        .pipe(socket);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    const { port } = proxy.address() as AddressInfo;
    configure({
      HARVEST_OFFLINE: undefined,
      HARVEST_PROXY_URL: `http://portal:${password}@127.0.0.1:${port}`,
    });
    return targets;
  }

  test("the tunnel goes to the address that was checked, and to no other", async () => {
    const source = await serveInTest((url) => url.host);
    const forbidden = await forbiddenServer();
    const targets = await startProxy("p%40ss");
    const { port } = new URL(source.url);

    resolveTo("127.0.0.1");
    expect((await get(`http://source.test:${port}`)).text()).toBe(`source.test:${port}`);
    resolveTo("127.0.0.2");
    await expect(get(`http://other.test:${forbidden.port}`)).rejects.toMatchObject({
      code: "refused-address",
    });
    expect(targets).toEqual([`127.0.0.1:${port}`]);
  });

  test("one that makes no tunnel is handed the request, if every address of the name passes", async () => {
    const asked: string[] = [];
    const proxy = createServer((request, response) => response.end(String(asked.push(request.url!))));
    proxy.on("connect", (_, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => proxy.close().closeAllConnections());
    const HARVEST_PROXY_URL = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    configure({ HARVEST_OFFLINE: undefined, HARVEST_PROXY_URL });

    resolveTo("127.0.0.1");
    await get("http://source.test/a?b=1");
    await expect(get("https://source.test/")).rejects.toMatchObject({ code: "proxy" });
    resolveTo("127.0.0.1", "127.0.0.2");
    await expect(get("http://source.test/")).rejects.toMatchObject({ code: "refused-address" });
    await expect(get("http://127.0.0.2/")).rejects.toMatchObject({ code: "refused-address" });
    expect(asked).toEqual(["http://source.test/a?b=1"]);
  });

  test("a refusal names the proxy and not its password", async () => {
    const source = await serveInTest(() => "");
    await startProxy("mistyped");
    resolveTo("127.0.0.1");
    await expect(get(source.url)).rejects.toMatchObject({
      remedy: "settings",
      message: "The proxy in HARVEST_PROXY_URL would not connect to 127.0.0.1 (HTTP 407).",
    });
  });
});
