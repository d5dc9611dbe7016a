import { recordAudit } from "@/lib/audit/record-audit";
import { changeDatasets } from "@/lib/catalog/dataset-state";
import { transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { DatasetDocument, DatasetField, type DatasetDraft } from "@/lib/model/dataset";
import { isBlank } from "@/lib/model/diff";
import { AppError } from "@/lib/model/errors";
import { normaliseDataset } from "@/lib/model/normalise-dataset";
import type { OverrideFields, Overrides, StaffDatasetDetail } from "@/lib/model/review";
import { lockDataset } from "./lock-dataset";
import { getStaffDataset } from "./staff-datasets";

/** Overrides lie over whichever revision is public, so no harvest disturbs them. */
export async function overrideFields(
  actor: Actor,
  { id, overrides }: OverrideFields,
): Promise<StaffDatasetDetail> {
  const fields = DatasetField.options.filter((field) => overrides[field] !== undefined);
  const clean: Overrides = Object.fromEntries(
    fields.map((field) => [field, cleanValue(field, overrides[field])]),
  );

  await transaction(async (tx) => {
    const before = await lockDataset(tx, id);
    if (before.takenDownAt !== null) throw new AppError("conflict", "That dataset has been taken down.");
    await changeDatasets(tx, [{ before, set: { overrides: fields.length ? JSON.stringify(clean) : null } }]);
    await recordAudit(tx, actor, {
      action: "dataset.override",
      subjectId: id,
      summary: fields.length ? `Overrode a dataset's ${fields.join(", ")}` : "Removed a dataset's overrides",
    });
  });
  return getStaffDataset(actor, { id });
}

function cleanValue(field: DatasetField, value: unknown): unknown {
  const refuse = (message: string): AppError =>
    new AppError("invalid", `The override of ${field} needs correcting. ${message}`, [
      { field: `overrides.${field}`, message },
    ]);

  if (isBlank(value) || (typeof value === "string" && !value.trim())) {
    if (field === "title") throw refuse("A dataset needs a title.");
    return null;
  }
  const parsed = DatasetDocument.shape[field].safeParse(value);
  if (!parsed.success) throw refuse(`${parsed.error.issues[0]?.message}.`);

  const cleaned = normaliseDataset({ title: "Any", [field]: parsed.data } as DatasetDraft)[field];
  if (isBlank(cleaned)) throw refuse("Write dates as 2024-03-31 and links in full, with https://.");
  return cleaned;
}
