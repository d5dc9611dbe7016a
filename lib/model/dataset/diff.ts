import { z } from "zod";
import { DatasetField, type DatasetDocument } from "./dataset";

export const FieldChange = z.object({
  field: DatasetField,
  before: z.unknown().optional().describe("Absent when the field was empty"),
  after: z.unknown().optional().describe("Absent when the field is now empty"),
});
export type FieldChange = z.infer<typeof FieldChange>;

export const OriginalChange = z.object({
  path: z.string().describe("Where it stands in the source's record"),
  before: z.string().optional(),
  after: z.string().optional(),
});
export type OriginalChange = z.infer<typeof OriginalChange>;

export function isBlank(value: unknown): boolean {
  return value == null || (Array.isArray(value) && value.length === 0);
}

/** The fields that differ, in the document's own order. */
export function diffDocuments(
  before: DatasetDocument | undefined,
  after: DatasetDocument | undefined,
): FieldChange[] {
  return DatasetField.options.flatMap((field) => {
    const [was, is] = [before?.[field], after?.[field]].map((value) => (isBlank(value) ? undefined : value));
    return JSON.stringify(was) === JSON.stringify(is) ? [] : [{ field, before: was, after: is }];
  });
}
