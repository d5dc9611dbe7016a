import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CheckboxField, TextField } from "@/components/ui/field";
import type { HandMadeFile } from "@/lib/model/dataset/hand-made";

export interface FileDraft extends HandMadeFile {
  key: number;
  kind: "upload" | "link";
  file?: File;
  uploaded?: { url: string; organisationId?: string };
}

const KINDS = ["upload", "link"] as const;

interface Props {
  title: string;
  draft: FileDraft;
  errorOf: (field: keyof HandMadeFile) => string | undefined;
  onChange: (changes: Partial<FileDraft>) => void;
  onRemove?: () => void;
}

export function FileFields({ title, draft, errorOf, onChange, onRemove }: Props): ReactNode {
  const t = useTranslations();
  const bind = (field: keyof HandMadeFile) => ({
    value: draft[field] ?? "",
    error: errorOf(field),
    onChange: (event: { target: { value: string } }) => onChange({ [field]: event.target.value }),
  });

  return (
    <Card
      title={title}
      actions={
        onRemove && (
          <Button size="sm" variant="ghost" onClick={onRemove}>
            {t("staff.remove")}
          </Button>
        )
      }
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <div
          role="radiogroup"
          aria-label={t("datastore.files.whereIs", { title })}
          className="flex flex-wrap gap-x-6 gap-y-2 sm:col-span-2"
        >
          {KINDS.map((kind) => (
            <CheckboxField
              key={kind}
              type="radio"
              name={`kind-${draft.key}`}
              label={t(`datastore.files.kinds.${kind}`)}
              checked={draft.kind === kind}
              onChange={() => onChange({ kind })}
            />
          ))}
        </div>
        {draft.kind === "link" ? (
          <TextField
            key="link"
            label={t("datastore.link")}
            type="url"
            required
            placeholder={t("datastore.files.linkExample")}
            className="sm:col-span-2"
            {...bind("url")}
          />
        ) : (
          <TextField
            key="upload"
            label={t("datastore.file")}
            type="file"
            accept=".csv,.tsv,.txt,text/csv"
            required
            hint={t("datastore.files.uploadHint")}
            error={errorOf("url")}
            className="sm:col-span-2"
            onChange={({ target }) => onChange({ file: target.files?.[0], uploaded: undefined })}
          />
        )}
        <TextField
          label={t("datastore.files.name")}
          hint={t("datastore.files.nameHint")}
          {...bind("title")}
        />
        <TextField
          label={t("datastore.files.dataDictionaryLink")}
          type="url"
          hint={t("datastore.files.dictionaryHint")}
          {...bind("describedBy")}
        />
      </div>
    </Card>
  );
}
