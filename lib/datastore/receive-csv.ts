import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { refuseOtherFormats, SIGNATURE_BYTES } from "./csv/refuse-other-formats";
import { sizeLimit } from "./size-limits";

/** Syncing along the way spares the import a long wait at the end, and the database a stall behind it. */
const FLUSH_BYTES = 32 * 2 ** 20;

export interface Delivery {
  body: AsyncIterable<Uint8Array>;
  /** The size that the sender announced. */
  size?: number;
  replacedKilobytes?: number;
  signal?: AbortSignal;
  onProgress?: (bytes: number) => void;
}

/** Writes a CSV file to disk. It stops at the first byte that is too many, or that shows another format. */
export async function receiveCsv(
  target: string,
  delivery: Delivery,
): Promise<{ hash: string; bytes: number }> {
  const checkSize = await sizeLimit(dirname(target), delivery.replacedKilobytes);
  const hash = createHash("sha256");
  let start = Buffer.alloc(0);
  let bytes = 0;
  let flushed = 0;
  let flushing: Promise<unknown> = Promise.resolve();

  checkSize(delivery.size ?? 0);
  const file = await open(target, "w");
  try {
    for await (const chunk of delivery.body) {
      delivery.signal?.throwIfAborted();
      if (bytes < SIGNATURE_BYTES) start = Buffer.concat([start, chunk.subarray(0, SIGNATURE_BYTES - bytes)]);
      if (bytes < SIGNATURE_BYTES && start.length === SIGNATURE_BYTES) refuseOtherFormats(start);
      checkSize((bytes += chunk.length));
      const writing = file.appendFile(chunk);
      hash.update(chunk);
      await writing;
      delivery.onProgress?.(bytes);

      if (bytes - flushed < FLUSH_BYTES) continue;
      flushed = bytes;
      flushing = Promise.all([flushing, file.datasync()]);
      // Its failure is heard below.
      flushing.catch(() => {});
    }
    await flushing;
  } finally {
    await file.close();
  }
  refuseOtherFormats(start);
  return { hash: hash.digest("hex"), bytes };
}
