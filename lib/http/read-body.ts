import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { message } from "../messages/message";
import { SourceError } from "../model/errors";
import { inSeconds } from "./failures";
import { pastSetting, type SizeSetting } from "./limits";

export interface SizeLimit {
  maxBytes: number;
  /** The one that raises it, unless the caller chose it. */
  setting?: SizeSetting;
  /** What came before this part of a download that was resumed. */
  received?: number;
}

export interface BodyLimits extends SizeLimit {
  host: string;
  timeoutMs: number;
}

const MB = 2 ** 20;
const MIN_BYTES_PER_SECOND = 1024;
/** Catalogs shrink by 5 to 50 times. Only padding made to exhaust a reader shrinks by this much. */
const MAX_EXPANSION = 500;
const EXPANSION_CHECKED_FROM = 32 * MB;

/** A reply's decompressed bytes, within the limits of size and pace. */
export async function* readBody(
  wire: Readable,
  headers: Headers,
  limits: BodyLimits,
): AsyncGenerator<Uint8Array> {
  const declaredSize = headers.get("content-length");
  if (Number(declaredSize) > limits.maxBytes) throw tooLarge(limits);

  const received = { bytes: limits.received ?? 0 };
  const chunks = paced(wire, limits, received);
  const decompressor = declaredSize === "0" ? undefined : decompressorFor(headers.get("content-encoding"));
  if (!decompressor) return yield* chunks;

  let size = 0;
  // The pipeline's failure reaches this loop through the decompressor.
  for await (const chunk of pipeline(chunks, decompressor, () => {}) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limits.maxBytes) throw tooLarge(limits);
    if (size > EXPANSION_CHECKED_FROM && size > received.bytes * MAX_EXPANSION) {
      const words = message("http.body.unpacksTooFar", { host: limits.host, limit: MAX_EXPANSION });
      throw new SourceError("too-large", words, { remedy: "source" });
    }
    yield chunk;
  }
}

function decompressorFor(encoding: string | null): Transform | undefined {
  const options = { chunkSize: 128 * 1024 };
  if (/gzip|deflate/i.test(encoding ?? "")) return createUnzip(options);
  return encoding?.toLowerCase() === "br" ? createBrotliDecompress(options) : undefined;
}

/**
 * The source must deliver a quota of bytes within each time-out. The clock runs only while we wait for
 * it, so a slow reader is never held against the source.
 */
async function* paced(
  wire: Readable,
  limits: BodyLimits,
  received: { bytes: number },
): AsyncGenerator<Uint8Array> {
  const { host, timeoutMs } = limits;
  const quota = (MIN_BYTES_PER_SECOND * timeoutMs) / 1000;
  let owed = quota;
  let allowance = timeoutMs;
  let waitingSince = performance.now();

  const expire = (): void => {
    const words =
      allowance > timeoutMs / 2
        ? message("http.body.fellSilent", { host, time: inSeconds(timeoutMs) })
        : message("http.body.tooSlow", { host, time: inSeconds(timeoutMs) });
    wire.destroy(new SourceError("timeout", words));
  };

  let timer = setTimeout(expire, allowance);
  try {
    for await (const chunk of wire as AsyncIterable<Buffer>) {
      clearTimeout(timer);
      allowance -= performance.now() - waitingSince;
      owed -= chunk.length;
      if (owed <= 0) [owed, allowance] = [quota, timeoutMs];
      if ((received.bytes += chunk.length) > limits.maxBytes) throw tooLarge(limits);

      yield chunk;
      waitingSince = performance.now();
      timer = setTimeout(expire, Math.max(allowance, 0));
    }
  } finally {
    clearTimeout(timer);
  }
}

function tooLarge({ host, maxBytes, setting }: BodyLimits): SourceError {
  const words =
    maxBytes < MB
      ? message("http.body.overBytes", { host, limit: maxBytes })
      : message("http.body.overMegabytes", { host, limit: Number((maxBytes / MB).toFixed(1)) });
  return setting ? pastSetting(words, setting) : new SourceError("too-large", words, { remedy: "source" });
}
