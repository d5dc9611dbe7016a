import clsx from "clsx";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Confirm } from "@/components/ui/confirm";
import { CheckboxField, TextAreaField, TextField } from "@/components/ui/field";
import { toast } from "@/components/ui/toast";
import { api, ApiError } from "@/lib/client/api";
import { useSeen } from "@/lib/client/use-seen";
import type { DatasetDocument, DatasetField } from "@/lib/model/dataset/dataset";
import type { Overrides, StaffDatasetDetail } from "@/lib/model/dataset/review";
import { useCopyChoice } from "./copy-choice";
import { HIDEABLE_FIELDS, TEXT_FORMS, type TextForm } from "./editable-fields";

interface OverrideEditorProps {
  source: DatasetDocument;
  review: StaffDatasetDetail;
  onDone: () => void;
  onClose: () => void;
}

/** A field that nobody touches keeps what it had: the source's value, or its override. */
export function OverrideEditor({ source, review, onDone, onClose }: OverrideEditorProps): ReactNode {
  const t = useTranslations();
  const seen = useSeen(review.etag);
  const copies = useCopyChoice(review.id, t("curation.overrides.alsoCopies"));
  const [saved, setSaved] = useState(review.overrides);
  const [edits, setEdits] = useState<Overrides>({});
  const [typed, setTyped] = useState<Partial<Record<DatasetField, string>>>({});
  const overrides = { ...saved, ...edits };
  const hideable = HIDEABLE_FIELDS.filter(
    (field) => field in saved || [source[field] ?? []].flat().length > 0,
  );

  /** Undefined goes back to the source's value. */
  function override(field: DatasetField, value: unknown, text?: string): void {
    setEdits({ ...edits, [field]: value });
    setTyped({ ...typed, [field]: text });
  }

  async function save(form: FormData): Promise<void> {
    try {
      await api.put(
        `/datasets/${review.id}/overrides`,
        { overrides, copies: await copies.chosen(form) },
        seen,
      );
    } catch (error) {
      // A colleague's overrides show in the fields that were not touched here, and are kept by the next save.
      const theirs = error instanceof ApiError && error.changes?.find(({ field }) => field === "overrides");
      if (theirs) setSaved(theirs.value as Overrides);
      throw error;
    }
    onDone();
    toast(t("curation.overrides.saved"));
  }

  function textField([field, form]: [DatasetField, TextForm]): ReactNode {
    const isOverridden = overrides[field] !== undefined;
    const sourceText = form.write(source[field]);
    const props = {
      label: t(`terms.fields.${field}`),
      hint: form.hintKey && t(`curation.overrides.hints.${form.hintKey}`),
      required: field === "title",
      value: typed[field] ?? (isOverridden ? form.write(overrides[field]) : sourceText),
      onChange: ({ target: { value } }: { target: { value: string } }) =>
        override(
          field,
          value === sourceText ? undefined : form.read(value, saved[field] ?? source[field]),
          value,
        ),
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
              {sourceText
                ? t("curation.overrides.sourceHas", { text: sourceText })
                : t("curation.overrides.sourceHasNothing")}
            </span>
            <button type="button" className="link shrink-0" onClick={() => override(field, undefined)}>
              {t.rich("curation.overrides.restore", {
                hidden: (words) => <span className="sr-only">{words}</span>,
                field: t(`terms.fieldsInSentence.${field}`),
              })}
            </button>
          </p>
        )}
      </div>
    );
  }

  return (
    <Confirm
      wide
      title={t("curation.overrideFields")}
      confirmLabel={t("curation.overrides.saveOverrides")}
      onClose={onClose}
      onConfirm={save}
    >
      <p className="text-muted">{t("curation.overrides.description")}</p>
      <div className="grid gap-4 sm:grid-cols-2">{TEXT_FORMS.map(textField)}</div>
      {hideable.length > 0 && (
        <fieldset>
          <legend className="mb-2 text-sm font-medium">{t("curation.overrides.hideTitle")}</legend>
          <div className="grid grid-cols-[repeat(auto-fill,minmax(11.5rem,1fr))] gap-2">
            {hideable.map((field) => (
              <CheckboxField
                key={field}
                label={t(`terms.fields.${field}`)}
                checked={overrides[field] === null}
                onChange={({ target }) =>
                  override(field, target.checked ? null : (saved[field] ?? undefined))
                }
              />
            ))}
          </div>
        </fieldset>
      )}
      {copies.boxes}
    </Confirm>
  );
}
