import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

export interface Issued {
  key: string;
  cert: string;
  path: string;
}

/** Makes certificates that last until the test file ends. One with no issuer is a root. */
export function certificateAuthority() {
  const folder = mkdtempSync(join(tmpdir(), "harvest-certificates-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  let serial = 0;

  return (name: string, issuer?: Issued, ...extensions: string[]): Issued => {
    const path = join(folder, String(serial++));
    execFileSync(
      "openssl",
      [
        ..."req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2".split(" "),
        ...["-subj", `/CN=${name}`, "-keyout", `${path}.key`, "-out", `${path}.pem`],
        ...(issuer ? ["-CA", `${issuer.path}.pem`, "-CAkey", `${issuer.path}.key`] : []),
        ...extensions.flatMap((extension) => ["-addext", extension]),
      ],
      { stdio: "pipe" },
    );
    return { key: readFileSync(`${path}.key`, "utf8"), cert: readFileSync(`${path}.pem`, "utf8"), path };
  };
}

export const FOR_LOOPBACK = ["basicConstraints=CA:FALSE", "subjectAltName=IP:127.0.0.1"];
