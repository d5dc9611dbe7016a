const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/i;

/** Whether a connection to this address leaves the machine without starting in TLS. */
export function isCleartext({ protocol, hostname }: URL): boolean {
  return ["http:", "smtp:"].includes(protocol) && !LOOPBACK.test(hostname);
}
