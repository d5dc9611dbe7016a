import pLimit from "p-limit";
import { transaction } from "@/lib/db";
import { decodeText } from "@/lib/http/decode-text";
import { message } from "@/lib/messages/message";
import { type Actor, authoriseSomewhere } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import { AppError, invalidField, SourceError } from "@/lib/model/errors";
import {
  type ListedRow,
  type ListedRows,
  type ListFileOptions,
  MOST_LIST_BYTES,
} from "@/lib/model/repository/files";
import { notify } from "@/lib/notifications/notify";
import { registerOnce } from "../change/create-repository";
import type { Registration } from "../draft-repository";
import { type ListRow, readList } from "./read-list";
import { rowToRegistration } from "./row-to-registration";

const DETECTIONS_AT_ONCE = 6;

/** For rows that name no organisation. */
type Fallback = Pick<Registration, "organisation" | "organisationId">;

/** Each row stands alone, and sending the list again registers only the rows that failed before. */
export async function registerList(
  actor: Actor,
  input: ListFileOptions & Fallback & { file: Uint8Array },
): Promise<ListedRows> {
  authoriseSomewhere(actor, "repository.edit");
  if (input.file.length > MOST_LIST_BYTES)
    throw new AppError("too_large", message("repositories.list.tooLarge"));
  const { rows, ignoredColumns } = readList(decodeList(input.file, input.encoding));

  const [inOrder, overlapping] = [pLimit(1), pLimit(DETECTIONS_AT_ONCE)];
  const items = await Promise.all(
    rows.map((row) => (row.cells.protocol ? inOrder : overlapping)(registerRow, actor, row, input)),
  );

  const count = items.filter(({ outcome }) => outcome === "registered").length;
  if (count > 0 && !can(actor, "repository.accept")) await announceList(actor, count);
  return { items, total: items.length, ignoredColumns };
}

function decodeList(file: Uint8Array, encoding = "UTF-8"): string {
  try {
    return decodeText(file, encoding);
  } catch {
    throw invalidField("encoding", message("repositories.list.wrongEncoding", { encoding }));
  }
}

async function registerRow(actor: Actor, row: ListRow, fallback: Fallback): Promise<ListedRow> {
  const { line, cells } = row;
  try {
    const input = await rowToRegistration(row);
    const { repository, created } = await registerOnce(actor, {
      ...input,
      organisation: cells.organisation ?? fallback.organisation,
      organisationId: fallback.organisationId,
    });
    return { line, outcome: created ? "registered" : "exists", ...repository };
  } catch (error) {
    if (!(error instanceof AppError || error instanceof SourceError)) throw error;
    return { line, outcome: "failed", name: cells.name, message: error.message };
  }
}

function announceList(actor: Actor, count: number): Promise<void> {
  return transaction((tx) =>
    notify(tx, {
      kind: "repository-submitted",
      title: message("repositories.notice.listSubmitted", { count }),
      body: message("repositories.notice.listSubmittedBy", { actor: actor.name }),
      link: "/repositories?status=pending",
      data: { count },
    }),
  );
}
