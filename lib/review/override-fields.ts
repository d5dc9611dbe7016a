import { isDeepStrictEqual } from "node:util";
import { beginAudit, nameDatasets } from "@/lib/audit/record-audit";
import { changeDatasets, type DatasetState, lockDatasets } from "@/lib/catalog/dataset-state";
import { requireDatasetsUnchanged } from "@/lib/catalog/editable-dataset";
import { parseOverrides, readDocuments } from "@/lib/catalog/read-document";
import { type Transaction, transaction } from "@/lib/db";
import { type Message, message, verbatim } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { Actor } from "@/lib/model/account/actor";
import { DatasetDocument, type DatasetDraft, DatasetField } from "@/lib/model/dataset/dataset";
import { isBlank } from "@/lib/model/dataset/diff";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import type { CuratedDataset, OverrideFields, Overrides } from "@/lib/model/dataset/review";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import { describeCopies, withCopies } from "./copies";
import { getStaffDataset } from "./staff-datasets";

/** Overrides lie over whichever revision is public, so no harvest disturbs them. */
export async function overrideFields(
  actor: Actor,
  { id, overrides, copies }: OverrideFields,
  ifMatch?: IfMatch,
): Promise<CuratedDataset> {
  const { key, copyKeys } = await withCopies(actor, "dataset.override", id, copies);
  const wanted = fromFields((field) =>
    overrides[field] === undefined ? undefined : cleanValue(field, overrides[field]),
  );

  const covered = await transaction(async (tx) => {
    const states = await lockDatasets(tx, [key, ...copyKeys]);
    await requireDatasetsUnchanged(tx, [key], ifMatch);
    const dataset = states.find((state) => state.key === key);
    if (dataset?.takenDownAt !== null) throw new AppError("conflict", message("review.override.takenDown"));
    await store(tx, actor, dataset, wanted);

    const others = states.filter((state) => state !== dataset && state.takenDownAt === null);
    for (const copy of others)
      await store(tx, actor, copy, carriedOver(storedOn(copy), storedOn(dataset), wanted));
    return others.map((copy) => copy.key);
  });
  return { ...(await getStaffDataset(actor, { id })), copies: await describeCopies(covered) };
}

const storedOn = ({ overrides }: DatasetState): Overrides => parseOverrides(overrides);

function fromFields(valueOf: (field: DatasetField) => unknown): Overrides {
  const entries = DatasetField.options.map((field) => [field, valueOf(field)]);
  // As they will be read back: cleaning leaves undefined members in an agent or a licence.
  return parseOverrides(JSON.stringify(Object.fromEntries(entries)));
}

/** A copy gets the same corrections, and keeps one of its own unless this very edit replaces it. */
function carriedOver(own: Overrides, before: Overrides, after: Overrides): Overrides {
  return fromFields((field) => {
    const isItsOwn = field in own && !isDeepStrictEqual(own[field], before[field]);
    const isReplaced = field in after && !isDeepStrictEqual(after[field], before[field]);
    return isItsOwn && !isReplaced ? own[field] : after[field];
  });
}

async function store(tx: Transaction, actor: Actor, dataset: DatasetState, after: Overrides): Promise<void> {
  const before = storedOn(dataset);
  const fields = DatasetField.options.filter((field) => !isDeepStrictEqual(before[field], after[field]));
  if (fields.length === 0) return;

  const shownId = dataset.publishedRevisionId ?? dataset.latestRevisionId;
  const source = (await readDocuments(tx.query, [shownId])).get(shownId);
  const shown = (overrides: Overrides, field: DatasetField): unknown =>
    (field in overrides ? overrides[field] : source?.[field]) ?? null;
  const set = fields.filter((field) => field in after);
  const lifted = fields.filter((field) => !(field in after));
  const eventId = await beginAudit(tx, actor, {
    action: "dataset.override",
    subjectId: dataset.id,
    summary: summarise(set, lifted),
    details: Object.fromEntries(
      fields.map((field) => [field, { from: shown(before, field), to: shown(after, field) }]),
    ),
  });
  await nameDatasets(tx, eventId, [dataset.key]);
  const overrides = Object.keys(after).length > 0 ? JSON.stringify(after) : null;
  await changeDatasets(tx, [{ before: dataset, set: { overrides } }]);
}

function summarise(set: DatasetField[], lifted: DatasetField[]): Message {
  if (lifted.length === 0) return message("review.override.set", { set });
  if (set.length === 0) return message("review.override.lifted", { lifted });
  return message("review.override.setAndLifted", { set, lifted });
}

function cleanValue(field: DatasetField, value: unknown): unknown {
  const refuse = (fault: Message): AppError =>
    new AppError("invalid", message("review.override.invalid", { field, fault }), [
      { field: `overrides.${field}`, message: say(fault) },
    ]);

  if (isBlank(value) || (typeof value === "string" && !value.trim())) {
    if (field === "title") throw refuse(message("catalog.needsTitle"));
    return null;
  }
  const parsed = DatasetDocument.shape[field].safeParse(value);
  if (!parsed.success) throw refuse(verbatim(`${parsed.error.issues[0]?.message}.`));

  const cleaned = normaliseDataset({ title: "Any", [field]: parsed.data } as DatasetDraft)[field];
  if (isBlank(cleaned)) throw refuse(message("review.override.unreadable"));
  return cleaned;
}
