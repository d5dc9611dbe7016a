import { hash } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { configure } from "@/lib/config";
import { useDatabase } from "../support/database";
import { type Gateway, harvesting, PROTOCOLS } from "./protocols";

useDatabase();
beforeAll(() => configure({ HARVEST_RETRIES: "0" }));

/** Wants a session, needs a moment before its first reply, and breaks off each long reply half way. */
function awkward(): Gateway {
  const replies = new Map<string | undefined, Awaited<ReturnType<Parameters<Gateway>[0]>>>();
  let isReady = false;
  return async (ask, { url, headers: { cookie, range } }, response) => {
    if (cookie !== "session=1") return response.writeHead(500, { "set-cookie": "session=1; Path=/" }).end();
    if (!isReady) return ((isReady = true), response.writeHead(202).end('{"status":"Pending"}'));

    if (!range) replies.set(url, await ask());
    const { status, headers, body } = replies.get(url)!;
    const etag = `"${hash("sha1", body)}"`;
    if (range) {
      const from = Number(/\d+/.exec(range));
      const part = { etag, "content-range": `bytes ${from}-${body.length - 1}/${body.length}` };
      return response.writeHead(206, part).end(body.subarray(from));
    }
    response.writeHead(status, { ...headers, etag });
    if (status !== 200 || body.length < 500) return body;
    response.write(body.subarray(0, body.length >> 1), () => setTimeout(() => response.destroy(), 30));
  };
}

test.each(PROTOCOLS)("$name keeps a session, waits out a 202 and resumes by range", async (protocol) => {
  const { full, publicTitles, sourceTitles } = await harvesting(protocol, { count: 12 }, awkward());
  expect(await full()).toMatchObject({ status: "succeeded", coverage: "complete", counts: { added: 12 } });
  expect(await publicTitles()).toEqual(sourceTitles());
});
