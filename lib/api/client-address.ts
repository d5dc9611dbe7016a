import ipaddr from "ipaddr.js";
import { config } from "@/lib/config";

/**
 * Where a request comes from, for rate limits. Our server appends the socket's address to X-Forwarded-For,
 * and each trusted proxy appended one before it. Anything earlier is the client's own claim.
 */
export function clientAddress(headers: Headers): string {
  const hops = (headers.get("x-forwarded-for") ?? "").split(",");
  const hop = hops[Math.max(0, hops.length - 1 - config().HARVEST_TRUSTED_PROXIES)] ?? "";
  // Some proxies add the port, which changes with every connection.
  const text = hop.trim().replace(/^([\d.]+):\d+$|^\[(.+)\](?::\d+)?$/, "$1$2");
  if (!ipaddr.isValid(text)) return "unknown";

  const address = ipaddr.process(text);
  // One subscriber holds a whole IPv6 /64.
  return address instanceof ipaddr.IPv6
    ? address.parts
        .slice(0, 4)
        .map((part) => part.toString(16))
        .join(":")
    : address.toString();
}
