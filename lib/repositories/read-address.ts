import { splitSecrets } from "@/lib/http/url-secrets";
import { invalidField } from "@/lib/model/errors";

/** A URL as it was pasted, parted into what is stored in the open and the secrets that were in it. */
export function readAddress(pasted: string): ReturnType<typeof splitSecrets> {
  const text = pasted.trim();
  const address = /^[a-z][a-z\d+.-]*:\/\//i.test(text) ? text : `https://${text}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw invalidField("url", "Enter a web address, such as https://data.example.org.");
  }
  return splitSecrets(address);
}
