import type { Query, Rows } from "@/lib/db";
import { unpackText } from "@/lib/db/packed-text";
import type { Noise } from "@/lib/harvesters/harvester";
import type { DatasetDocument, DatasetField } from "@/lib/model/dataset/dataset";
import { originalHashOf } from "../fingerprint";
import { parseStoredDocument } from "../read-document";
import type { Texts } from "../revision-content";
import { compareDocuments, type Difference, rulesForOriginals } from "./noise";
import { isSameOriginal } from "./originals";

/** How a protocol's stored originals are read. */
export interface OriginalReader {
  noise: Noise;
  /** Maps an original as today's harvester would. */
  remap(original: string, remoteId: string): DatasetDocument | undefined;
  asInFormat1(original: string): string;
}

/** A record as it would be stored. */
export interface Arrival {
  remoteId: string;
  original: string;
  originalType: string;
  /** As the source has it. */
  mapped: DatasetDocument;
  /** With locked fields kept. */
  document: DatasetDocument;
  masked: DatasetField[];
}

export type WholeRevision = Texts &
  Pick<Rows.Revision, "id" | "contentHash" | "originalHash" | "originalType" | "masked">;

export async function readWholeRevisions(query: Query, ids: number[]): Promise<Map<number, WholeRevision>> {
  if (ids.length === 0) return new Map();
  const rows = await query
    .selectFrom("Revision")
    .select(["id", "contentHash", "originalHash", "originalType", "masked", "document", "original"])
    .where("id", "in", ids)
    .where("baseId", "is", null)
    .execute();
  return new Map(rows.map((row) => [row.id, { ...row, original: unpackText(row.original) }]));
}

/** How a record differs from a revision. "mapping" means that it is the same record, which we now read otherwise. */
export async function compareRevision(
  stored: WholeRevision,
  arrival: Arrival,
  reader: OriginalReader,
): Promise<Difference | "mapping"> {
  const { remoteId, masked } = arrival;
  const document = parseStoredDocument(stored.document);
  const difference = compareDocuments(document, arrival.document);

  // Only format 1 does not say whether a revision is masked.
  const comparable = (text: string): string => (stored.masked === null ? reader.asInFormat1(text) : text);
  const [before, after] = [comparable(stored.original), comparable(arrival.original)];
  const saysTheSame = (): Promise<boolean> =>
    isSameOriginal(
      { mediaType: stored.originalType, text: before },
      { mediaType: arrival.originalType, text: after },
      rulesForOriginals(reader.noise, [document, arrival.mapped]),
    );
  const mapsAlike = (): boolean => {
    if (before === after) return true;
    const was = reader.remap(before, remoteId);
    const is = after === arrival.original ? arrival.mapped : reader.remap(after, remoteId);
    return was !== undefined && is !== undefined && compareDocuments(was, is) !== "content";
  };

  if (difference !== "content") {
    // A change to a locked field is for nobody to review, and keeps its original from visitors.
    return (await saysTheSame()) || (masked.length > 0 && !mapsAlike()) ? difference : "content";
  }
  const hasSameLocks = originalHashOf(stored.original, masked) === stored.originalHash;
  // What is noise in an original, such as a time or an order, may still be something that we map.
  return hasSameLocks && mapsAlike() && (await saysTheSame()) ? "mapping" : "content";
}
