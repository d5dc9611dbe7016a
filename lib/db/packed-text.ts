import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

// Brotli's quickest setting packs a record nearly as small as deflate's, in little over half the time.
const QUICKEST = {
  chunkSize: 4000,
  params: { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 18 },
};

export function packText(text: string): Uint8Array<ArrayBuffer> {
  return brotliCompressSync(text, QUICKEST);
}

export function unpackText(packed: Uint8Array): string {
  return brotliDecompressSync(packed).toString("utf8");
}
