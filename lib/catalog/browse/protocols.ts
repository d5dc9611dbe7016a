import type { Rows } from "@/lib/db";
import { findHarvester } from "@/lib/harvesters/registry";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { DIRECT } from "@/lib/model/dataset/direct";

/** Datasets outlive plug-ins, so a protocol that is no longer installed goes by its id. */
export async function protocolTitle(protocol: string): Promise<string> {
  if (protocol === DIRECT) return say(message("catalog.publishedDirectly"));
  return (await findHarvester(protocol).catch(() => undefined))?.info.title ?? protocol;
}

/** Where the source shows a record. An address that awaits review is not one to send visitors to. */
export async function sourceUrl(
  { protocol, url, options, state }: Pick<Rows.Repository, "protocol" | "url" | "options" | "state">,
  remoteId: string,
): Promise<string | undefined> {
  if (protocol === DIRECT || state !== "accepted") return undefined;
  const harvester = await findHarvester(protocol).catch(() => undefined);
  const parsed = harvester?.options.safeParse(JSON.parse(options));
  const address = parsed?.success
    ? harvester?.originalUrl?.(remoteId, { url, options: parsed.data })
    : undefined;
  // Some protocols answer with the record's own id, which the source chose.
  return address && /^https?:\/\//i.test(address) ? address : undefined;
}
