import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Credentials } from "@/lib/model/repository/credentials";
import { serveInTest } from "@/test/support/serve-in-test";
import { Authentication } from "./authentication";
import { createHttpClient } from "./client";
import { redactUrl, splitSecrets } from "./url-secrets";

const KEY = "s3cret/key+0123456789";
const inQuery: Credentials = { type: "query", parameters: { api_key: KEY } };

test.each<[Credentials, string]>([
  [{ type: "basic", username: "ann", password: KEY }, `Basic ${btoa(`ann:${KEY}`)}`],
  [{ type: "bearer", token: KEY }, `Bearer ${KEY}`],
  [{ type: "api-key", header: "X-Key", key: KEY }, KEY],
  [inQuery, `/?api_key=${encodeURIComponent(KEY)}`],
])("%o goes to its own origin, and not on through a redirect", async (credential, expected) => {
  const seen: Record<string, string[]> = {};
  const elsewhere = await serveInTest((_, __, request) => {
    seen.elsewhere = [request.url!, ...request.rawHeaders];
    return "";
  });
  const home = await serveInTest(({ search }, response, request) => {
    seen.home = [request.url!, ...request.rawHeaders];
    return response.writeHead(302, { location: `${elsewhere.url}/${search}` }).end();
  });

  const http = createHttpClient({ authentication: { origin: home.url, credentials: [credential] } });
  const reply = await http.get(home.url, { headers: { "X-Own": "s3cret" } });
  expect(seen.home).toContain(expected);
  expect(`${seen.elsewhere} ${reply.url}`).not.toMatch(/s3cret|authorization/i);
});

test("a key that the source echoes is in no URL, header, body or error", async () => {
  const source = await serveInTest((url, response) => {
    if (url.pathname === "/missing") return response.writeHead(404).end();
    if (url.pathname === "/") return response.writeHead(302, { location: `/list${url.search}&page=1` }).end();
    response.setHeader("link", `<${url}>; rel=self`);
    return { next: `${url.origin}/last${url.search}`, key: url.searchParams.get("api_key") };
  });
  const http = createHttpClient({ authentication: { origin: source.url, credentials: [inQuery] } });

  const reply = await http.get(source.url);
  const failure = await http.get(`${source.url}/missing`).catch((error) => error.message);
  expect(reply.url).toBe(`${source.url}/list?page=1`);
  expect([reply.text(), ...reply.headers.values(), failure].join()).not.toContain("s3cret");

  await http.get((reply.json() as { next: string }).next);
  expect(source.requests.at(-1)!.searchParams.getAll("api_key")).toEqual([KEY]);
});

test("masking is the same wherever a body is split, and leaves other bytes alone", async () => {
  const short: Credentials = { type: "query", parameters: { token: "abc" } };
  const authentication = new Authentication({ origin: "http://source.test", credentials: [inQuery, short] });
  const body = Buffer.from(`é abc ?token=abc& ${"ü".repeat(300)} ${KEY} end`);
  const property = fc.asyncProperty(fc.integer({ min: 1, max: body.length }), async (size) => {
    const chunks = Array.from({ length: body.length / size + 1 }, (_, at) =>
      body.subarray(at * size, (at + 1) * size),
    );
    expect(await text(authentication.maskBody(Readable.from(chunks)))).toBe(
      `é abc ?token=REDACTED& ${"ü".repeat(300)} REDACTED end`,
    );
  });
  await fc.assert(property, { seed: 37, numRuns: 60 });
});

test("a login and keys are lifted out of a pasted URL", () => {
  expect(splitSecrets("https://ann:p%40ss@source.test/wms?map=/a.map&AuthKey=k1&keyword=rain")).toEqual({
    url: "https://source.test/wms?map=/a.map&keyword=rain",
    credentials: [
      { type: "basic", username: "ann", password: "p@ss" },
      { type: "query", parameters: { AuthKey: "k1" } },
    ],
  });
  expect(redactUrl("ann:pass@source.test/a?token=1")).not.toMatch(/pass|token/);
});
