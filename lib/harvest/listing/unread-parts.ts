import { holdsSomething } from "@/lib/harvesters/shared/loose-json";
import { type Message, message } from "@/lib/messages/message";
import type { DatasetDocument, DatasetDraft, DatasetField } from "@/lib/model/dataset/dataset";
import { isBlank } from "@/lib/model/dataset/diff";
import { link } from "@/lib/model/dataset/tidy";

/** A sentence for each part that a record has and its document lacks. */
export function unreadParts({ given, distributions }: DatasetDraft, document: DatasetDocument): Message[] {
  const warnings: Message[] = [];
  for (const name in given) {
    const field = name as DatasetField;
    if (isLacking(document, field) && holdsSomething(given[field]))
      warnings.push(message("harvest.record.partUnread", { field }));
  }
  if (distributions?.some((file) => isNoLink(file?.downloadUrl) || isNoLink(file?.accessUrl)))
    warnings.push(message("harvest.record.noLink"));
  return warnings;
}

/** Long terms of use become rights, and a code among the rights becomes the access rights. */
function isLacking(document: DatasetDocument, field: DatasetField): boolean {
  if (!isBlank(document[field])) return false;
  if (field === "license") return !document.rights;
  return field !== "rights" || !document.accessRights;
}

const isNoLink = (address: string | null | undefined): boolean => !link(address) && holdsSomething(address);
