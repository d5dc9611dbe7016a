import { NAMESPACES } from "./namespaces";
import { type Find, finder, fold, type Term } from "./terms";

// From SPDX 2.3, by the Linux Foundation (CC BY 3.0).

const ALGORITHMS = `adler32 blake2b256 blake2b384 blake2b512 blake3 md2 md4 md5 md6 sha1 sha224 sha256 sha384 sha512
  sha3_256 sha3_384 sha3_512`;

/** By its name, such as "SHA-256", or its URI in SPDX or DCAT-AP.de. */
export const findChecksumAlgorithm: Find<Term> = finder(
  () =>
    ALGORITHMS.split(/\s+/).map((code) => [
      {
        uri: `${NAMESPACES.spdx}checksumAlgorithm_${code}`,
        code,
        label: code.toUpperCase().replace("_", "-"),
      },
    ]),
  (text) => fold(text.replace(/^http.*(?:#checksumAlgorithm_|\/hashAlgorithms\/)/, "")),
);
