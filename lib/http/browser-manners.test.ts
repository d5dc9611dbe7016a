import { X509Certificate } from "node:crypto";
import type { ServerResponse } from "node:http";
import { gzipSync } from "node:zlib";
import { afterEach, describe, expect, test, vi } from "vitest";
import { certificateAuthority, FOR_LOOPBACK, type Issued } from "@/test/support/certificates";
import { serveInTest } from "@/test/support/serve-in-test";
import { createHttpClient } from "./client";

const once = () => createHttpClient({ retries: 0 });

describe("cookies", () => {
  test("follow a redirect, keep to their path, and end with the client", async () => {
    const { url } = await serveInTest(({ pathname }, response, { headers }) =>
      pathname === "/start"
        ? response
            .writeHead(302, {
              location: "/a/",
              "set-cookie": ["all=1; Path=/", "some=2; Path=/a", "far=3; Domain=other.test"],
            })
            .end()
        : (headers.cookie ?? "none"),
    );
    const http = once();
    expect((await http.get(`${url}/start`)).text()).toBe("some=2; all=1");
    expect((await http.get(`${url}/b`, { headers: { cookie: "key=0" } })).text()).toBe("key=0; all=1");
    expect((await once().get(`${url}/b`)).text()).toBe("none");
  });

  test("earn a refused request one more try, and a POST none", async () => {
    const server = await serveInTest((_, response) =>
      response.writeHead(403, { "set-cookie": `session=${server.requests.length}` }).end(),
    );
    await expect(once().get(server.url)).rejects.toMatchObject({ status: 403 });
    await expect(once().post(server.url, "once")).rejects.toMatchObject({ status: 403 });
    expect(server.requests).toHaveLength(3);
  });

  test("are limited in number and size", async () => {
    const cookies = [`big=${"x".repeat(5000)}`, ...Array.from({ length: 500 }, (_, index) => `c${index}=1`)];
    const { url } = await serveInTest(
      (_, response, { headers }) => (response.setHeader("set-cookie", cookies), headers.cookie ?? ""),
    );
    const http = once();
    await http.get(url);
    const sent = (await http.get(url)).text().split("; ");
    expect([sent.length, sent[0]]).toEqual([180, "c0=1"]);
  });
});

test("202 is waited out up to the time-out, and is a POST's answer", async () => {
  const server = await serveInTest((_, response) => response.writeHead(202).end("{}"));
  const hasty = createHttpClient({ timeoutMs: 700 });
  await expect(hasty.get(server.url)).rejects.toMatchObject({ remedy: "retry", message: /still preparing/ });
  expect(server.requests.length).toBeLessThanOrEqual(2);
  expect((await hasty.post(server.url, "")).status).toBe(202);
});

describe("a download that breaks off", () => {
  const FILE = Array.from({ length: 20_000 }, (_, index) => `${index},secret-key-0123456789\n`).join("");
  const LONG_AGO = { "last-modified": "Mon, 01 Jan 2024 00:00:00 GMT" };
  const breakOff = (response: ServerResponse, part: Buffer) =>
    void response.write(part, () => setTimeout(() => response.destroy(), 20));

  /** Sends a third of the file on each connection. */
  function flaky(headers: object, later = headers) {
    return serveInTest((_, response, request) => {
      const from = Number(/\d+/.exec(request.headers.range ?? "")?.[0] ?? 0);
      const range = { "content-range": `bytes ${from}-${FILE.length - 1}/${FILE.length}` };
      response.writeHead(from ? 206 : 200, { ...(from ? { ...later, ...range } : headers) });
      const rest = Buffer.from(FILE.slice(from));
      return rest.length > 200_000 ? breakOff(response, rest.subarray(0, 200_000)) : rest;
    });
  }

  test.each([{ etag: '"1"' }, { etag: 'W/"1"', ...LONG_AGO }])(
    "goes on where it stopped, by %j",
    async (headers) => {
      const server = await flaky(headers);
      const credentials = [{ type: "bearer" as const, token: "secret-key-0123456789" }];
      const http = createHttpClient({ retries: 0, authentication: { origin: server.url, credentials } });
      expect((await http.get(server.url)).text()).toBe(FILE.replaceAll("secret-key-0123456789", "REDACTED"));
      expect(server.requests).toHaveLength(3);
    },
  );

  test("goes on unpacked, if it began packed", async () => {
    const { url } = await serveInTest((_, response, { headers }) => {
      const from = Number(/\d+/.exec(headers.range ?? "")?.[0] ?? 0);
      if (!from)
        return breakOff(
          response.writeHead(200, { ...LONG_AGO, "content-encoding": "gzip" }),
          gzipSync(FILE).subarray(0, 30_000),
        );
      return response
        .writeHead(206, { ...LONG_AGO, "content-range": `bytes ${from}-${FILE.length - 1}/${FILE.length}` })
        .end(FILE.slice(from));
    });
    expect((await once().get(url)).text()).toBe(FILE);
  });

  test.each([
    ["has no validator", {}, {}],
    ["has only a weak one", { etag: 'W/"1"' }, { etag: 'W/"1"' }],
    ["has changed, on a server that ignores If-Range", { etag: '"1"' }, { etag: '"2"' }],
  ])("is not pieced together if it %s", async (_, first, later) => {
    await expect(once().get((await flaky(first, later)).url)).rejects.toMatchObject({ code: "cut-short" });
  });

  test("stays within its limit", async () => {
    const { url } = await flaky({ etag: '"1"' });
    await expect(once().get(url, { maxBytes: 300_000 })).rejects.toMatchObject({ code: "too-large" });
  });
});

describe("a certificate chain with its middle missing", () => {
  const issue = certificateAuthority();
  const root = issue("Root");
  afterEach(() => void vi.unstubAllEnvs());

  /** A server that shows its own certificate alone. Each certificate names where its issuer is. */
  async function get(top: Issued | undefined, depth: number, tamper = (issuer: Issued) => issuer) {
    vi.stubEnv("NODE_EXTRA_CA_CERTS", `${root.path}.pem`);
    const chain: Issued[] = [];
    const issuers = await serveInTest(
      ({ pathname }) => new X509Certificate(tamper(chain[Number(pathname.slice(1))]!).cert).raw,
    );
    const above = () =>
      chain.length ? [`authorityInfoAccess=caIssuers;URI:${issuers.url}/${chain.length - 1}`] : [];
    while (chain.length < depth) chain.push(issue(`Middle ${chain.length}`, chain.at(-1) ?? top, ...above()));
    const { url } = await serveInTest(
      () => "trusted",
      issue("Leaf", chain.at(-1), ...FOR_LOOPBACK, ...above()),
    );
    const http = once();
    const replies = [(await http.get(url)).text(), (await http.get(url)).text()];
    return { replies, fetched: issuers.requests.length };
  }

  test.each([1, 2])("is completed with %i certificates, once", async (depth) => {
    expect(await get(root, depth)).toEqual({ replies: ["trusted", "trusted"], fetched: depth });
  });

  test.each([
    ["leads to an unknown root", () => get(issue("Other root"), 1)],
    ["offers a root of its own to be fetched", () => get(undefined, 1)],
    [
      "offers a trusted certificate that did not sign it",
      () => get(issue("Other root"), 1, () => issue("Middle 0", root)),
    ],
  ])("is refused if it %s", async (_, attempt) => {
    await expect(attempt()).rejects.toMatchObject({ code: "certificate" });
  });
});
