import { X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { rootCertificates } from "node:tls";
import { SourceError } from "../model/errors";
import { unlessAborted } from "../model/unless-aborted";
import { connections } from "./connections";
import { type Channel, exchange, type Outgoing } from "./exchange";
import type { HttpStream } from "./types";

const MISSING_ISSUER = ["UNABLE_TO_VERIFY_LEAF_SIGNATURE", "UNABLE_TO_GET_ISSUER_CERT_LOCALLY"];
const MAX_MISSING = 4;
const MAX_CERTIFICATE_BYTES = 65_536;
const PEM_BLOCK = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** An exchange that fetches the certificates which a server leaves out, as browsers do (RFC 5280, 4.2.2.1). */
export async function exchangeCompletingChain(request: Outgoing, channel: Channel): Promise<HttpStream> {
  try {
    return await exchange(request, channel);
  } catch (error) {
    const cause =
      error instanceof SourceError ? (error.cause as NodeJS.ErrnoException | undefined) : undefined;
    if (!MISSING_ISSUER.includes(cause?.code ?? "")) throw error;

    // Whatever goes wrong on the way, the first error is the one that says what to mend.
    const authorities = await authoritiesFor(request, channel).catch(() => channel.signal.throwIfAborted());
    if (!authorities) throw error;
    connections().verifyWith(request.url, authorities);
    return exchange(request, channel);
  }
}

/** The trusted roots and the missing certificates, but only if one of the former has signed the latter. */
async function authoritiesFor(request: Outgoing, channel: Channel): Promise<string[] | undefined> {
  const roots = await trustedRoots();
  const shown = await unlessAborted(channel.signal, () => connections().certificatesOf(request.url));
  const missing: X509Certificate[] = [];

  for (let child = shown.at(-1); child && missing.length < MAX_MISSING; child = missing.at(-1)) {
    const issuer = await fetchIssuer(child, request, channel);
    if (!issuer || !hasSigned(issuer, child)) return undefined;
    missing.push(issuer);
    if (roots.some((root) => hasSigned(root, issuer))) return [...roots, ...missing].map(String);
  }
  return undefined;
}

function hasSigned(issuer: X509Certificate, certificate: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
}

/** Naming any authority makes Node forget its own, and Node 20 does not tell which extra ones it was given. */
async function trustedRoots(): Promise<X509Certificate[]> {
  const file = process.env.NODE_EXTRA_CA_CERTS;
  const extra = file ? await readFile(file, "latin1").catch(() => "") : "";
  return [...rootCertificates, ...(extra.match(PEM_BLOCK) ?? [])].map((pem) => new X509Certificate(pem));
}

/** The address comes from an untrusted certificate, so it passes the guard, and gets no credentials. */
async function fetchIssuer(
  { infoAccess = "" }: X509Certificate,
  { headers }: Outgoing,
  channel: Channel,
): Promise<X509Certificate | undefined> {
  const url = URL.parse(/^CA Issuers - URI:(http:\S+)$/m.exec(infoAccess)?.[1] ?? "");
  if (!url) return undefined;
  const reply = await exchange(
    {
      url,
      headers: { "user-agent": headers["user-agent"] ?? "" },
      size: { maxBytes: MAX_CERTIFICATE_BYTES },
    },
    { ...channel, authentication: undefined },
  );
  return new X509Certificate(await buffer(reply.body));
}
