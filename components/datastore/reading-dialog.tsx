import type { ReactNode } from "react";
import { Confirm } from "@/components/ui/confirm";
import { Options, SelectField, TextField } from "@/components/ui/field";
import { api } from "@/lib/client/api";
import { ENCODING_LABELS, SEPARATORS } from "@/lib/model/csv-options";
import type { TableView } from "@/lib/model/table";

const ENCODINGS = { "utf-8": "Unicode (utf-8)", ...ENCODING_LABELS };

export function ReadingDialog({ table, onClose }: { table: TableView; onClose: () => void }): ReactNode {
  const { encoding, separator, headerRow } = table.choices;

  function save(form: FormData): Promise<void> {
    const row = form.get("headerRow");
    const choices = {
      encoding: form.get("encoding") || null,
      separator: form.get("separator") || null,
      headerRow: row ? Number(row) : null,
    };
    return api.post("/tables/reading", { ids: [table.id], choices });
  }

  return (
    <Confirm
      title={`How to read ${table.title}`}
      confirmLabel="Save and import"
      onConfirm={save}
      onClose={onClose}
    >
      <p className="text-muted">These choices are remembered, also for later versions of the file.</p>
      <SelectField label="Encoding" name="encoding" defaultValue={encoding}>
        <option value="">As declared, or else UTF-8</option>
        <Options labels={withChosen(ENCODINGS, encoding)} />
      </SelectField>
      <SelectField label="Separator" name="separator" defaultValue={separator}>
        <option value="">Work it out from the file</option>
        <Options labels={withChosen(SEPARATORS, separator)} />
      </SelectField>
      <TextField
        label="Header row"
        name="headerRow"
        type="number"
        min={0}
        max={1000}
        defaultValue={headerRow}
        placeholder="Work it out from the file"
        hint="Rows above it are left out. Enter 0 if the file has no header."
      />
    </Confirm>
  );
}

/** The API takes more values than are listed, and one that was chosen there must not be lost here. */
function withChosen(labels: Record<string, string>, chosen: string | undefined): Record<string, string> {
  return { ...(chosen && { [chosen]: chosen }), ...labels };
}
