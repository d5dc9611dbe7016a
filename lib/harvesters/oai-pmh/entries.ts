import { message } from "@/lib/messages/message";
import { RecordError, SourceError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { Entry } from "../harvester";
import { isLocalFailure } from "../shared/failures";
import { prefixesToTry } from "./formats";
import type { Context, Selection } from "./read-pages";
import { ask, isReported, setOf } from "./requests";

/** Dataverse names its records by their persistent identifiers, where other servers write "oai:". */
const FROM_DATAVERSE = /^(?:doi|hdl|perma):/;

/** The entries of a page of records or of headers. */
export async function entriesIn(
  context: Context,
  answer: XmlElement,
  selection: Selection,
): Promise<Entry<XmlElement>[]> {
  if (answer.name === "ListIdentifiers") return namesIn(answer, selection);
  const records = answer.all("record");
  const live = await liveDespiteNotice(context, records, selection);
  return records
    .map(entryOf)
    .map((entry) =>
      "deleted" in entry && live.has(entry.remoteId)
        ? { remoteId: entry.remoteId, error: message("harvesters.oai.exportFailed") }
        : entry,
    );
}

const isDeleted = (header: XmlElement | undefined): boolean => header?.attribute("status") === "deleted";

function entryOf(record: XmlElement): Entry<XmlElement> {
  const remoteId = record.text("header/identifier");
  if (!remoteId) return { error: message("harvesters.oai.noIdentifier"), record };
  return isDeleted(record.one("header")) ? { remoteId, deleted: true } : { remoteId, raw: record };
}

function namesIn(answer: XmlElement, { metadataPrefix }: Selection): Entry<XmlElement>[] {
  const entries = answer.all("header").map((header): Entry<XmlElement> => {
    const remoteId = header.text("identifier");
    if (!remoteId) return { error: message("harvesters.oai.noIdentifier"), record: header };
    return isDeleted(header)
      ? { remoteId, deleted: true }
      : { remoteId, ref: `${metadataPrefix} ${remoteId}` };
  });
  // pycsw gives every header the identifier of the first on its page.
  if (new Set(entries.map(({ remoteId }) => remoteId)).size < entries.length)
    throw new SourceError("no-identifiers", message("harvesters.oai.repeatsIdentifiers"), {
      remedy: "source",
    });
  return entries;
}

/** Dataverse calls a record deleted when it cannot read its export. Its list of headers needs no export. */
async function liveDespiteNotice(
  context: Context,
  records: XmlElement[],
  selection: Selection,
): Promise<Set<string | undefined>> {
  const notices = records
    .flatMap((record) => record.one("header") ?? [])
    .filter((header) => isDeleted(header) && FROM_DATAVERSE.test(header.text("identifier") ?? ""));
  const live = new Set<string | undefined>();
  for (const stamp of new Set(notices.map((header) => header.text("datestamp")))) {
    try {
      const { answer } = await ask(context, "ListIdentifiers", { ...selection, from: stamp, until: stamp });
      for (const header of answer.all("header")) if (!isDeleted(header)) live.add(header.text("identifier"));
    } catch (error) {
      if (!isLocalFailure(error)) throw error;
    }
  }
  return live;
}

/** For a record that only a list of headers has named. */
export async function fetchRecord(ref: string, context: Context): Promise<XmlElement> {
  const [, metadataPrefix, identifier] = /^(\S+) (.*)$/s.exec(ref) ?? [];
  const record = (await ask(context, "GetRecord", { identifier, metadataPrefix })).answer.one("record");
  if (!record) throw new RecordError(message("harvesters.oai.noMetadata"), "metadata");
  return record;
}

/** One record, unless it is gone or has left the set. */
export async function readRecord(
  context: Context,
  identifier: string,
): Promise<Entry<XmlElement> | undefined> {
  const [metadataPrefix = ""] = await prefixesToTry(context);
  try {
    const { answer } = await ask(context, "GetRecord", { identifier, metadataPrefix });
    const [set, sets] = [setOf(context), answer.texts("record/header/setSpec")];
    const hasLeft = set && sets.length > 0 && !sets.some((own) => `${own}:`.startsWith(`${set}:`));
    return hasLeft ? undefined : (await entriesIn(context, answer, { metadataPrefix, set }))[0];
  } catch (error) {
    if (isReported(error, "idDoesNotExist")) return undefined;
    throw error;
  }
}
