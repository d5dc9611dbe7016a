import { message } from "../../messages/message";
import type { Entry } from "../harvester";
import { asObject, asText, type JsonObject } from "./loose-json";

/** A page of whole JSON records as entries. One that has no identifier fails alone. */
export function entriesOf(records: unknown[], idOf: (record: JsonObject) => unknown): Entry<JsonObject>[] {
  return records.map((record) => {
    const raw = asObject(record);
    const remoteId = asText(idOf(raw));
    return remoteId ? { remoteId, raw } : { error: message("harvesters.noIdentifier"), record };
  });
}
