import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { Confirm } from "@/components/ui/confirm";
import { CheckboxField, TextAreaField, TextField } from "@/components/ui/field";
import type { DatasetDocument, DatasetField } from "@/lib/model/dataset";
import { FIELD_LABELS } from "@/lib/model/field-labels";
import type { Overrides } from "@/lib/model/review";
import { HIDEABLE_FIELDS, TEXT_FORMS, type TextForm } from "./editable-fields";

interface OverrideEditorProps {
  source: DatasetDocument;
  overrides: Overrides;
  onSave: (overrides: Overrides) => Promise<void>;
  onClose: () => void;
}

/** A field that nobody touches keeps what it had: the source's value, or its override. */
export function OverrideEditor({
  source,
  overrides: saved,
  onSave,
  onClose,
}: OverrideEditorProps): ReactNode {
  const [overrides, setOverrides] = useState(saved);
  const [typed, setTyped] = useState<Partial<Record<DatasetField, string>>>({});

  /** Undefined goes back to the source's value. */
  function override(field: DatasetField, value: unknown, text?: string): void {
    setOverrides({ ...overrides, [field]: value });
    setTyped({ ...typed, [field]: text });
  }

  function textField([field, form]: [DatasetField, TextForm]): ReactNode {
    const isOverridden = overrides[field] !== undefined;
    const sourceText = form.write(source[field]);
    const props = {
      label: FIELD_LABELS[field],
      hint: form.hint,
      required: field === "title",
      value: typed[field] ?? (isOverridden ? form.write(overrides[field]) : sourceText),
      onChange: ({ target: { value } }: { target: { value: string } }) =>
        override(field, value === sourceText ? undefined : form.read(value), value),
    };
    return (
      <div
        key={field}
        className={clsx("min-w-0", (field === "title" || field === "description") && "sm:col-span-2")}
      >
        {form.rows ? <TextAreaField rows={form.rows} {...props} /> : <TextField {...props} />}
        {isOverridden && (
          <p className="bg-warning-soft mt-1.5 flex items-baseline gap-3 rounded-md px-2.5 py-1.5 text-[0.8125rem]">
            <span className="min-w-0 grow truncate">
              Overridden. The source has {sourceText ? `“${sourceText}”` : "nothing"}.
            </span>
            <button type="button" className="link shrink-0" onClick={() => override(field, undefined)}>
              Restore<span className="sr-only"> {FIELD_LABELS[field].toLowerCase()}</span>
            </button>
          </p>
        )}
      </div>
    );
  }

  return (
    <Confirm
      wide
      title="Override fields"
      confirmLabel="Save overrides"
      onClose={onClose}
      onConfirm={() => onSave(overrides)}
    >
      <p className="text-muted">
        Visitors see your values in place of the source&apos;s, and harvests leave them alone. Empty a field
        to hide it.
      </p>
      <div className="grid gap-4 sm:grid-cols-2">{TEXT_FORMS.map(textField)}</div>
      <div className="flex flex-wrap gap-x-6 gap-y-2">
        {HIDEABLE_FIELDS.map((field) => (
          <CheckboxField
            key={field}
            label={`Hide ${FIELD_LABELS[field].toLowerCase()}`}
            checked={overrides[field] === null}
            onChange={({ target }) => override(field, target.checked ? null : (saved[field] ?? undefined))}
          />
        ))}
      </div>
    </Confirm>
  );
}
