import { type Entry, type GatherContext, type Harvester, recordOf } from "@/lib/harvesters/harvester";
import { mainText, readLocalised } from "@/lib/harvesters/shared/localised";
import { asObject } from "@/lib/harvesters/shared/loose-json";
import { BAD_BYTES } from "@/lib/http/decode-text";
import type { Message } from "@/lib/messages/message";
import { cleanText, truncate } from "@/lib/model/text/clean-text";
import { excerptOf } from "@/lib/model/text/excerpt";
import { storable, type StoredTrail } from "../report";
import { identifierOf, JSON_FORMAT } from "./import-entry";

const LONGEST_TITLE = 300;
/** They can fill a whole excerpt. */
const NAMESPACES = /\s+xmlns(?::[\w.-]+)?="[^"]*"/g;

/** What a publisher can find a faulty record by. */
export function trailOf(
  harvester: Harvester,
  context: GatherContext<unknown>,
  entry: Entry<unknown>,
  place: Message,
): StoredTrail {
  const remoteId = identifierOf(entry);
  const record = recordOf(entry);
  const given = "error" in entry ? entry : undefined;
  const title = cleanText(
    given?.title ??
      attempt(record, () => {
        const draft = harvester.toDataset(record, context, remoteId ?? "");
        return "skip" in draft ? undefined : draft.title;
      }) ??
      apparentTitle(record),
  );
  const text = attempt(record, () => (harvester.format ?? JSON_FORMAT).write(record).replace(NAMESPACES, ""));
  const shown = given?.excerpt ?? text?.replace(/\s+/g, " ") ?? "";
  return {
    remoteId: remoteId ?? null,
    title: title ? truncate(legible(title), LONGEST_TITLE) : null,
    place: storable(place),
    excerpt:
      excerptOf(legible(shown), shown.includes(BAD_BYTES) ? shown.indexOf(BAD_BYTES) : undefined) ?? null,
  };
}

const legible = (text: string): string => text.replaceAll(BAD_BYTES, "\ufffd");

/** The record is known to be faulty, so any step on it may throw. */
function attempt(record: unknown, read: () => string | null | undefined): string | undefined {
  try {
    return record === undefined ? undefined : read()?.trim() || undefined;
  } catch {
    return undefined;
  }
}

/** For a record that cannot be mapped: JSON and RDF name their titles alike. */
function apparentTitle(record: unknown): string | undefined {
  const fields = Object.entries({ ...asObject(record), ...asObject(asObject(record).properties) });
  return mainText(readLocalised(fields.find(([name]) => /(?:^|[/:])title$/.test(name))?.[1]));
}
