import { createHash } from "node:crypto";
import { open, type FileHandle } from "node:fs/promises";
import { dirname } from "node:path";
import { whileSyncing } from "@/lib/storage/disk";
import { refuseOtherFormats, SIGNATURE_BYTES } from "./csv/refuse-other-formats";
import { sizeLimit } from "./size-limits";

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

  async function writeTo(file: FileHandle): Promise<void> {
    for await (const chunk of delivery.body) {
      delivery.signal?.throwIfAborted();
      if (bytes < SIGNATURE_BYTES) start = Buffer.concat([start, chunk.subarray(0, SIGNATURE_BYTES - bytes)]);
      if (bytes < SIGNATURE_BYTES && start.length === SIGNATURE_BYTES) refuseOtherFormats(start);
      checkSize((bytes += chunk.length));
      const writing = file.appendFile(chunk);
      hash.update(chunk);
      await writing;
      delivery.onProgress?.(bytes);
    }
  }

  checkSize(delivery.size ?? 0);
  const file = await open(target, "w");
  await whileSyncing(target, writeTo(file)).finally(() => file.close());
  refuseOtherFormats(start);
  return { hash: hash.digest("hex"), bytes };
}
