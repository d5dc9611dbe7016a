import { splitSecrets } from "@/lib/http/url-secrets";
import { message } from "@/lib/messages/message";
import { invalidField } from "@/lib/model/errors";

/**
 * Without a scheme, a note such as "TBD", "n/a" or an email address would parse as a URL too. So it must then
 * start, after any `user:password@`, with a domain, an IP address, localhost, or a host and its port.
 */
const BARE_HOST =
  /^(?:[^/@:]*:[^/]*@)?(?:[^/@:?#]+\.\p{L}[\p{L}\p{M}\d-]+\.?|(?:\d+\.){3}\d+|\[.+\]|localhost|[^/@:?#]+(?=:\d))(?::\d+)?(?:[/?#]|$)/iu;

/** A URL as it was pasted, parted into what is stored in the open and the secrets that were in it. */
export function readAddress(pasted: string): ReturnType<typeof splitSecrets> {
  const text = pasted.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(text);
  const address = !hasScheme && BARE_HOST.test(text) ? `https://${text}` : text;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw invalidField("url", message("repositories.badAddress"));
  }
  return splitSecrets(address);
}
