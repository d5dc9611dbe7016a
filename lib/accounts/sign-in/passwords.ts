import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import pLimit from "p-limit";

interface Cost {
  N: number;
  r: number;
  p: number;
}

/** One of OWASP's equivalent settings; it takes 32 MB. Each hash records its own, so this can rise. */
const COST: Cost = { N: 2 ** 15, r: 8, p: 3 };

/** Node's thread pool has four threads, and a burst of sign-ins must leave some for files and DNS. */
const inTurn = pLimit(2);

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64url");
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt, key.toString("base64url")].join("$");
}

export async function verifyPassword(password: string, hash: string | null | undefined): Promise<boolean> {
  if (!hash) {
    // Takes as long as a real check, so that timing does not tell which accounts exist.
    await hashPassword(password);
    return false;
  }
  const [, N, r, p, salt = "", key = ""] = hash.split("$");
  const given = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(given, Buffer.from(key, "base64url"));
}

function derive(password: string, salt: string, cost: Cost): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return inTurn(
    () =>
      new Promise<Buffer>((resolve, reject) => {
        scrypt(password.normalize("NFKC"), salt, 32, options, (error, key) =>
          error ? reject(error) : resolve(key),
        );
      }),
  );
}
