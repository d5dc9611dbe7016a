import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { domainToASCII } from "node:url";
import ipaddr from "ipaddr.js";
import { message } from "../messages/message";
import { AppError, SourceError } from "../model/errors";
import { type Address, isPublicAddress } from "./addresses";

/** Decides which hosts may be contacted: public ones, and private ones that the operator has listed. */
export class AddressGuard {
  readonly #names = new Set<string>();
  readonly #ranges: [Address, number][] = [];
  readonly #offline: boolean;

  constructor(allowedHosts: string[], offline: boolean) {
    this.#offline = offline;
    for (const entry of allowedHosts) {
      const host = bare(entry);
      if (isIP(host)) {
        const address = ipaddr.process(host);
        this.#ranges.push([address, address.toByteArray().length * 8]);
      } else if (ipaddr.isValidCIDR(host)) {
        this.#ranges.push(ipaddr.parseCIDR(host));
      } else if (/^[\p{L}\p{N}_.-]+$/u.test(host)) {
        this.#names.add(domainToASCII(host));
      } else {
        throw new AppError("invalid", message("http.guard.badEntry", { entry }));
      }
    }
  }

  /** Refuses what can be refused without a look-up. */
  checkUrl(url: URL): void {
    if (url.protocol !== "http:" && url.protocol !== "https:") {
      const words = message("http.guard.scheme", { scheme: url.protocol });
      throw new SourceError("refused-scheme", words, { remedy: "settings" });
    }
    this.#checkHost(bare(url.hostname));
  }

  /** The addresses to connect to. Connecting to these, not to the name, defeats a DNS answer that changes. */
  async resolve(hostname: string): Promise<LookupAddress[]> {
    this.#checkHost(bare(hostname));
    const addresses = await lookup(hostname, { all: true });
    if (this.listsName(hostname)) return addresses;

    const permitted = addresses.filter(({ address }) => this.#permits(address));
    if (permitted.length === 0) throw this.#refusal(hostname);
    return permitted;
  }

  /** For a request whose address someone else will pick. */
  async checkEveryAddress(hostname: string): Promise<void> {
    const host = bare(hostname);
    this.#checkHost(host);
    if (isIP(host) || this.listsName(host)) return;
    const addresses = await lookup(hostname, { all: true });
    if (!addresses.every(({ address }) => this.#permits(address))) throw this.#refusal(hostname);
  }

  listsName(hostname: string): boolean {
    return this.#names.has(bare(hostname));
  }

  #checkHost(host: string): void {
    const passes = isIP(host) ? this.#permits(host) : !this.#offline || this.#names.has(host);
    if (!passes) throw this.#refusal(host);
  }

  #permits(text: string): boolean {
    const address = ipaddr.process(text);
    const listed = this.#ranges.some((range) => range[0].kind() === address.kind() && address.match(range));
    return listed || (!this.#offline && isPublicAddress(text));
  }

  #refusal(host: string): SourceError {
    return this.#offline
      ? new SourceError("offline", message("http.guard.offline", { host }), { remedy: "settings" })
      : new SourceError("refused-address", message("http.guard.private", { host }), { remedy: "settings" });
  }
}

/** Without the brackets of an IPv6 literal or the final dot of a full name. */
function bare(host: string): string {
  return host.replace(/^\[|[\].]$/g, "").toLowerCase();
}
