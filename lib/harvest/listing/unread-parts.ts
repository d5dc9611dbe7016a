import { holdsSomething } from "@/lib/harvesters/shared/loose-json";
import { type Message, message } from "@/lib/messages/message";
import type { DatasetDocument, DatasetDraft, DatasetField } from "@/lib/model/dataset/dataset";
import { isBlank } from "@/lib/model/dataset/diff";
import { link, type Maybe } from "@/lib/model/dataset/tidy";
import { isPlaceholder } from "@/lib/model/text/placeholders";
import { readDate } from "@/lib/model/text/read-date";
import type { MendedDraft } from "./mend-draft";

const DATES = ["created", "issued", "modified"] as const;
/** Ways to say that a period has no end, or that nobody knows it. */
const OPEN_END = /^\s*(?:\.\.|present|now|current|ongoing|unknown)\s*$/i;

/** A sentence for each part that a record has and its document lacks. */
export function unreadParts(mended: MendedDraft, document: DatasetDocument): Message[] {
  const { draft, placeholders } = mended;
  const warnings = [...placeholders].map((field) => message("harvest.record.placeholder", { field }));
  for (const field of unreadFields(mended, document))
    if (!placeholders.has(field)) warnings.push(message("harvest.record.partUnread", { field }));

  const files = draft.distributions ?? [];
  if (files.some((file) => isNoLink(file?.downloadUrl) || isNoLink(file?.accessUrl)))
    warnings.push(message("harvest.record.noLink"));
  if (files.some((file) => isNoDate(file?.issued) || isNoDate(file?.modified)))
    warnings.push(message("harvest.record.noFileDate"));
  return warnings;
}

function unreadFields({ draft, hasUnreadShape }: MendedDraft, document: DatasetDocument): Set<DatasetField> {
  const { given = {} } = draft;
  const unread = new Set<DatasetField>();
  for (const name in given) {
    const field = name as DatasetField | "bbox";
    if (field !== "bbox" && isLacking(document, field) && holdsSomething(given[field])) unread.add(field);
  }

  // Another date may have taken the place of the one that was meant.
  for (const field of DATES) if (isNoDate(draft[field]) || isNoDate(given[field])) unread.add(field);
  if (hasNoDate(draft.temporal) || draft.periods?.some(hasNoDate)) unread.add("temporal");
  if (hasUnreadShape || (!document.spatial?.bbox && (draft.spatial?.bbox || holdsSomething(given.bbox))))
    unread.add("spatial");
  if (isNoLink(draft.landingPage)) unread.add("landingPage");
  return unread;
}

/** Long terms of use become rights, and a code among the rights becomes the access rights. */
function isLacking(document: DatasetDocument, field: DatasetField): boolean {
  if (!isBlank(document[field])) return false;
  if (field === "license") return !document.rights;
  return field !== "rights" || !document.accessRights;
}

const isNoLink = (address: Maybe<string>): boolean => !!address && !link(address) && holdsSomething(address);

function isNoDate(text: unknown): boolean {
  if (Array.isArray(text)) return text.some(isNoDate);
  return typeof text === "string" && !readDate(text) && holdsSomething(text) && !isPlaceholder(text);
}

function hasNoDate(period: DatasetDraft["temporal"]): boolean {
  return [period?.start, period?.end].some((end) => isNoDate(end) && !OPEN_END.test(end ?? ""));
}
