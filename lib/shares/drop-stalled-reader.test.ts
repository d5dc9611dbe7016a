import { once } from "node:events";
import { get } from "node:http";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { serveInTest } from "@/test/support/serve-in-test";
import { dropStalledReader } from "./drop-stalled-reader";

const STALLED_MS = 1000;
const PIECE = Buffer.alloc(2 ** 17);
const PIECES = 400;
const REPLIES = {
  streamed: (response) => Readable.from(Array(PIECES).fill(PIECE)).pipe(response),
  whole: (response) => response.end(Buffer.alloc(PIECE.length * PIECES)),
};

async function open(reply) {
  let closed;
  const { url } = await serveInTest((_url, response) => {
    dropStalledReader(response, STALLED_MS);
    closed = once(response, "close");
    return reply(response);
  });
  const [incoming] = await once(get(url, { agent: false }), "response");
  return { incoming, closed };
}

test.each(Object.entries(REPLIES))(
  "a reader who stops in a %s reply is dropped, and can tell",
  async (_name, reply) => {
    const { incoming, closed } = await open(reply);
    await closed;
    await expect(incoming.toArray()).rejects.toThrow("aborted");
  },
);

test.each(Object.entries(REPLIES))("a slow reader gets all of a %s reply", async (_name, reply) => {
  const { incoming } = await open(reply);
  let bytes = 0;
  for await (const chunk of incoming) {
    bytes += chunk.length;
    if (bytes % 2 ** 20 < chunk.length) await sleep(STALLED_MS / 25);
  }
  expect(bytes).toBe(PIECE.length * PIECES);
});

test("a reply that is slow to compute is not stalled", async () => {
  const { incoming } = await open(async (response) => {
    response.write("first ");
    await sleep(STALLED_MS * 1.2);
    return response.end("last");
  });
  expect((await incoming.toArray()).join("")).toBe("first last");
});
