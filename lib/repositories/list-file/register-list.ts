import pLimit from "p-limit";
import { organisationNamed } from "@/lib/accounts/choose-organisation";
import { transaction } from "@/lib/db";
import { decodeText } from "@/lib/http/decode-text";
import type { Actor } from "@/lib/model/actor";
import { AppError, invalidField, SourceError } from "@/lib/model/errors";
import type { List } from "@/lib/model/paging";
import { type ListedRow, type ListFileOptions, MOST_LIST_BYTES } from "@/lib/model/repository-files";
import { notify } from "@/lib/notifications/notify";
import { registerOnce } from "../register-once";
import { type ListRow, readList } from "./read-list";
import { rowToRegistration } from "./row-to-registration";

const DETECTIONS_AT_ONCE = 6;

/** Each row stands alone, and sending the list again registers only the rows that failed before. */
export async function registerList(
  actor: Actor,
  input: ListFileOptions & { file: Uint8Array },
): Promise<List<ListedRow>> {
  if (input.file.length > MOST_LIST_BYTES) throw new AppError("too_large", "The list is larger than 1 MB.");
  const rows = readList(decodeList(input.file, input.encoding));

  const [inOrder, overlapping] = [pLimit(1), pLimit(DETECTIONS_AT_ONCE)];
  const items = await Promise.all(
    rows.map((row) =>
      (row.cells.protocol ? inOrder : overlapping)(registerRow, actor, row, input.organisationId),
    ),
  );

  const count = items.filter(({ outcome }) => outcome === "registered").length;
  if (count > 0 && actor.role !== "admin") await announceList(actor, count);
  return { items, total: items.length };
}

function decodeList(file: Uint8Array, encoding = "UTF-8"): string {
  try {
    return decodeText(file, encoding);
  } catch {
    throw invalidField(
      "encoding",
      `The list is not ${encoding} text. Save it as "CSV UTF-8", or name its encoding.`,
    );
  }
}

async function registerRow(
  actor: Actor,
  row: ListRow,
  fallbackOrganisationId: string | undefined,
): Promise<ListedRow> {
  const { line, cells } = row;
  try {
    const input = await rowToRegistration(row);
    const organisationId = cells.organisation
      ? await organisationNamed(actor, cells.organisation)
      : fallbackOrganisationId;
    const { repository, created } = await registerOnce(actor, { ...input, organisationId });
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
      title: count === 1 ? "A repository awaits review" : `${count} repositories await review`,
      body: `${actor.name} sent a list of repositories.`,
      link: "/repositories?status=pending",
      data: { count },
    }),
  );
}
