import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import stac from "@/lib/harvesters/stac";
import stacSource from "@/test/sources/stac";
import { startSource } from "@/test/sources/source";
import { readSource } from "@/test/support/read-source";
import { serveInTest } from "@/test/support/serve-in-test";
import { createHttpClient } from "./client";
import { BAD_BYTES } from "./decode-text";

const MB = 2 ** 20;
const http = createHttpClient();

describe("replies", () => {
  test.each([
    ["gzip", gzipSync],
    ["deflate", deflateSync],
    ["br", brotliCompressSync],
  ])("%s is unpacked", async (encoding, pack) => {
    const { url } = await serveInTest((_, response) =>
      response.writeHead(200, { "content-encoding": encoding }).end(pack('{"a":"é"}')),
    );
    expect((await http.get(url)).json()).toEqual({ a: "é" });
  });

  test("a byte order mark is stripped, and a declared encoding is honoured", async () => {
    const json = '{"price":"£3"}';
    const { url } = await serveInTest(({ pathname }, response) => {
      if (pathname === "/utf-8") return `\ufeff${json}`;
      if (pathname === "/utf-16") return Buffer.from(`\ufeff${json}`, "utf16le");
      if (pathname === "/declared") response.setHeader("content-type", 'text/plain; charset="ISO-8859-1"');
      return Buffer.from(json, "latin1");
    });
    for (const path of ["/utf-8", "/utf-16", "/declared"]) {
      expect((await http.get(url + path)).json()).toEqual({ price: "£3" });
    }
    expect((await http.get(`${url}/undeclared`)).json()).toEqual({ price: `${BAD_BYTES}3` });
  });

  test("a conditional GET is answered by 304", async () => {
    const { url } = await serveInTest((_, response, { headers }) =>
      response.writeHead(headers["if-none-match"] === '"1"' ? 304 : 200, { etag: '"1"' }).end("body"),
    );
    const { validators } = await http.get(url);
    expect(await http.get(url, { validators })).toMatchObject({ status: 304, bytes: Buffer.of() });
  });

  test("parameters replace their namesakes and leave the rest as it was written", async () => {
    const { url } = await serveInTest((_, __, request) => request.url);
    const reply = await http.get(`${url}/?map=/a,b&REQUEST=x&f=1`, {
      query: { request: "a b", f: undefined },
    });
    expect(reply.text()).toBe("/?map=/a,b&request=a%20b");
  });

  test("a redirect gives the final URL, keeps a POST's body, and may not loop", async () => {
    const { url } = await serveInTest(({ pathname }, response, request) => {
      if (pathname === "/new") return request.pipe(response);
      return response.writeHead(301, { location: pathname === "/old" ? "new" : "loop" }).end();
    });
    const reply = await http.post(`${url}/old`, "query");
    expect([reply.url, reply.text()]).toEqual([`${url}/new`, "query"]);
    await expect(http.get(`${url}/loop`)).rejects.toMatchObject({ code: "redirect-loop" });
  });
});

describe("retries", () => {
  async function sourceThatRefusesPageThree(status: number) {
    let refused = false;
    return startSource(
      {
        path: stacSource.path,
        handler: (catalog) => (url, response) => {
          if (refused || url.searchParams.get("offset") !== "20")
            return stacSource.handler(catalog)(url, response);
          refused = true;
          return response.writeHead(status, { "retry-after": "1" }).end();
        },
      },
      { count: 40, pageSize: 10 },
    );
  }

  test("429 with Retry-After on page 3 means wait and go on", async () => {
    const source = await sourceThatRefusesPageThree(429);
    const waits: Date[] = [];
    const started = Date.now();
    const patient = createHttpClient({ onWait: (until) => waits.push(until) });
    const { datasets, end } = await readSource(stac, source.url, { http: patient }).finally(source.close);

    expect([datasets.length, end?.coverage, waits.length]).toEqual([40, "complete", 1]);
    expect(Date.now() - started).toBeGreaterThanOrEqual(1000);
  });

  test("403 stops at once, and suggests a delay", async () => {
    const source = await sourceThatRefusesPageThree(403);
    const { datasets, error } = await readSource(stac, source.url).finally(source.close);
    expect(datasets).toHaveLength(20);
    expect(error).toMatchObject({
      status: 403,
      remedy: "settings",
      message: expect.stringContaining("delay"),
    });
  });

  test("a Retry-After of hours fails the request instead of holding the worker", async () => {
    const later = new Date(Date.now() + 7_200_000).toUTCString();
    const server = await serveInTest((_, response) =>
      response.writeHead(503, { "retry-after": later }).end(),
    );
    await expect(http.get(server.url)).rejects.toMatchObject({ code: "rate-limited", remedy: "retry" });
    expect(server.requests).toHaveLength(1);
  });

  test.each([
    [500, 5],
    [404, 1],
    [401, 1],
  ])("status %i is asked for %i times", async (status, tries) => {
    const server = await serveInTest((_, response) => response.writeHead(status).end("why"));
    await expect(http.get(server.url)).rejects.toMatchObject({ status });
    expect(server.requests).toHaveLength(tries);
    expect((await http.get(server.url, { readErrors: () => true })).text()).toBe("why");
  });

  test("a body that is cut off is asked for again, plain or compressed", async () => {
    const packed = gzipSync("whole body");
    const server = await serveInTest((_, response) => {
      const attempt = server.requests.length;
      if (attempt === 1) return void response.write("who", () => response.destroy());
      response.setHeader("content-encoding", "gzip");
      return attempt === 2 ? packed.subarray(0, 15) : packed;
    });
    expect((await http.get(server.url)).text()).toBe("whole body");
    expect(server.requests).toHaveLength(3);
  });
});

describe("time-outs", () => {
  const hasty = createHttpClient({ timeoutMs: 300, retries: 0 });

  test("a source that never answers, falls silent or trickles is given up", async () => {
    const { url } = await serveInTest(({ pathname }, response) => {
      if (pathname === "/silent") response.write(" ".repeat(1000));
      if (pathname !== "/trickle") return;
      const drip = setInterval(() => response.write(" "), 20);
      response.on("close", () => clearInterval(drip));
    });
    await Promise.all([
      expect(hasty.get(`${url}/never`)).rejects.toThrow("did not answer within 0.3 seconds"),
      expect(hasty.get(`${url}/silent`)).rejects.toThrow("fell silent"),
      expect(hasty.get(`${url}/trickle`)).rejects.toMatchObject({ code: "timeout" }),
    ]);
  });

  test("a stream that waits for its slow reader is not trickling", async () => {
    const { url } = await serveInTest(() => Buffer.alloc(MB));
    let size = 0;
    for await (const chunk of (await createHttpClient({ timeoutMs: 1000 }).stream(url)).body) {
      if (size === 0) await sleep(1200);
      size += chunk.length;
    }
    expect(size).toBe(MB);
  });

  test("an abort ends a request wherever it waits, and frees the host", async () => {
    const server = await serveInTest(({ pathname }, response) => {
      if (pathname === "/body") response.write("start");
      if (pathname === "/rest") response.writeHead(429, { "retry-after": "600" }).end();
      return pathname === "/fine" ? "fine" : undefined;
    });
    const stop = new AbortController();
    const client = createHttpClient({ signal: stop.signal });
    const paths = ["/rest", "/body", "/never", "/never", "/never", "/queued"];
    const outcomes = Promise.all(
      paths.map((path) => client.get(server.url + path).catch((reason) => reason)),
    );
    await expect.poll(() => server.requests.length, { timeout: 10_000 }).toBe(5);

    stop.abort("cancelled");
    expect(await outcomes).toEqual(paths.map(() => "cancelled"));
    expect((await http.get(`${server.url}/fine`)).text()).toBe("fine");
  });
});

describe("politeness", () => {
  test("all clients together keep to four requests at a host", async () => {
    let [open, most] = [0, 0];
    const { url } = await serveInTest(async (_, __, request) => {
      most = Math.max(most, ++open);
      await sleep(50);
      open--;
      return request.headers["user-agent"];
    });
    const replies = await Promise.all(Array.from({ length: 12 }, () => createHttpClient().get(url)));
    expect(most).toBe(4);
    expect(replies[0]!.text()).toMatch(/^HarvestManager /);
  });

  test("a delay spaces requests out", async () => {
    const { url } = await serveInTest(() => "");
    const slow = createHttpClient({ delayMs: 100 });
    const started = performance.now();
    await Promise.all([1, 2, 3, 4].map(() => slow.get(url)));
    expect(performance.now() - started).toBeGreaterThanOrEqual(300);
  });

  test("streams that are cancelled or left early give their turn back", async () => {
    const { url } = await serveInTest((_, response) => void response.write("endless"));
    for (let round = 0; round < 5; round++) {
      (await http.stream(url)).cancel();
      for await (const chunk of (await http.stream(url)).body) {
        expect(chunk).toHaveLength(7);
        break;
      }
    }
  });
});

describe("limits", () => {
  test("an oversized reply is refused, whether or not it declares its size", async () => {
    const server = await serveInTest(({ pathname }, response) => {
      if (pathname === "/declared")
        return void response.writeHead(200, { "content-length": 65 * MB }).write("[");
      const pour = () => void response.write(Buffer.alloc(MB, " "));
      response.on("drain", pour);
      pour();
    });
    for (const path of ["/declared", "/endless"]) {
      await expect(http.get(server.url + path)).rejects.toThrow("larger than the limit of 64 MB");
    }
    expect(server.requests).toHaveLength(2);
  });

  test("a highly compressed reply is refused by its unpacked size, long before its end", async () => {
    const fourGigabytes = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(4 * MB, " "))));
    const { url } = await serveInTest((_, response) => {
      response.setHeader("content-encoding", "gzip").write(fourGigabytes);
    });
    await expect(http.get(url, { maxBytes: 8 * MB })).rejects.toThrow("limit of 8 MB");

    let unpacked = 0;
    const read = async () => {
      for await (const chunk of (await http.stream(url)).body) unpacked += chunk.length;
    };
    await expect(read()).rejects.toThrow("500 times its size");
    expect(unpacked).toBeLessThan(64 * MB);
  });
});
