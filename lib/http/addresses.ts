import ipaddr from "ipaddr.js";

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

const GLOBAL_UNICAST = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
/** Azure serves a machine's own configuration from this public-looking address. */
const AZURE_HOST_AGENT = "168.63.129.16";

/** Whether an address lies on the public internet, also after unwrapping an IPv4 address inside it. */
export function isPublicAddress(text: string): boolean {
  const address = unwrap(ipaddr.process(text));
  if (address.range() !== "unicast") return false;
  return address.kind() === "ipv4" ? address.toString() !== AZURE_HOST_AGENT : address.match(GLOBAL_UNICAST);
}

/** NAT64 and 6to4 addresses are delivered to the IPv4 address that they embed. */
function unwrap(address: Address): Address {
  if (address.kind() === "ipv4") return address;
  const bytes = address.toByteArray();
  if (address.match(NAT64)) return ipaddr.fromByteArray(bytes.slice(12));
  return address.range() === "6to4" ? ipaddr.fromByteArray(bytes.slice(2, 6)) : address;
}
