import { setImmediate as nextTurn } from "node:timers/promises";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { config } from "../config";
import { message } from "../messages/message";
import { charsetOf, decodeReply, replyDecoder } from "./decode-text";
import { maxPieceLength, pastSetting } from "./limits";
import { readAhead } from "./read-ahead";
import type { HttpStream } from "./types";

/** A reply whose beginning has been read, to see what it is. `body` still gives all of it. */
export interface OpenDocument extends HttpStream {
  head: string;
  encoding: string | undefined;
}

const HEAD_BYTES = 32_768;
// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
const XML_ENCODING = /^\s*<\?xml\s[^>]*encoding\s*=\s*["'](?!utf-?16)([\w.:-]+)["']/i;

/** It outranks the Content-Type header, whose charset is most often a web server's default. */
export function xmlEncodingOf(head: string): string | undefined {
  return XML_ENCODING.exec(head)?.[1];
}

export async function peek(stream: HttpStream): Promise<OpenDocument> {
  const { start: read, body } = await readAhead(stream.body, HEAD_BYTES);
  const start = Buffer.concat(read).subarray(0, HEAD_BYTES);
  const marked = getBOMEncoding(start) ?? undefined;
  const head = new TextDecoder(marked).decode(start);
  const encoding = marked ?? xmlEncodingOf(head) ?? charsetOf(stream.headers);
  return { ...stream, cancel: () => stream.cancel(), body, head, encoding };
}

/** The text as it arrives. It gives way between pieces, so that a large document stalls no heartbeat. */
export async function* streamText({ body, encoding }: OpenDocument): AsyncGenerator<string> {
  const decode = replyDecoder(encoding);
  for await (const chunk of body) {
    yield decode(chunk, true);
    await nextTurn();
  }
  yield decode(undefined, false);
}

/** For what cannot be read as a stream. */
export async function readText({ body, encoding }: OpenDocument): Promise<string> {
  const { start, ended } = await readAhead(body, maxPieceLength());
  if (!ended)
    throw pastSetting(message("http.documentTooLarge", { limit: config().HARVEST_MAX_RESPONSE_MB }));
  return decodeReply(Buffer.concat(start), encoding);
}
