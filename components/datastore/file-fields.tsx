import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CheckboxField, TextField } from "@/components/ui/field";
import type { HandMadeFile } from "@/lib/model/hand-made-dataset";

export interface FileDraft extends HandMadeFile {
  key: number;
  kind: "upload" | "link";
  file?: File;
  uploaded?: { url: string; organisationId?: string };
}

const KINDS = [
  ["upload", "Upload a file"],
  ["link", "Link to a file on the web"],
] as const;

interface Props {
  title: string;
  draft: FileDraft;
  errorOf: (field: keyof HandMadeFile) => string | undefined;
  onChange: (changes: Partial<FileDraft>) => void;
  onRemove?: () => void;
}

export function FileFields({ title, draft, errorOf, onChange, onRemove }: Props): ReactNode {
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
            Remove
          </Button>
        )
      }
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <div
          role="radiogroup"
          aria-label={`Where ${title} is`}
          className="flex flex-wrap gap-x-6 gap-y-2 sm:col-span-2"
        >
          {KINDS.map(([kind, label]) => (
            <CheckboxField
              key={kind}
              type="radio"
              name={`kind-${draft.key}`}
              label={label}
              checked={draft.kind === kind}
              onChange={() => onChange({ kind })}
            />
          ))}
        </div>
        {draft.kind === "link" ? (
          <TextField
            key="link"
            label="Link"
            type="url"
            required
            placeholder="https://example.org/data.csv"
            className="sm:col-span-2"
            {...bind("url")}
          />
        ) : (
          <TextField
            key="upload"
            label="File"
            type="file"
            accept=".csv,.tsv,.txt,text/csv"
            required
            hint="It stays private until the dataset is published."
            error={errorOf("url")}
            className="sm:col-span-2"
            onChange={({ target }) => onChange({ file: target.files?.[0], uploaded: undefined })}
          />
        )}
        <TextField label="Name of the file" hint="Optional." {...bind("title")} />
        <TextField
          label="Data dictionary link"
          type="url"
          hint="Optional: a Table Schema in JSON."
          {...bind("describedBy")}
        />
      </div>
    </Card>
  );
}
