import { useTranslations, useMessages } from "next-intl";
import { useState, type ReactNode } from "react";
import { Confirm } from "@/components/ui/confirm";
import { Options, SelectField, TextField } from "@/components/ui/field";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { editedFields, useSeen } from "@/lib/client/use-seen";
import type { TablesChanged } from "@/lib/model/table/admin";
import type { TableView } from "@/lib/model/table/table";
import { encodingLabels } from "./encoding-labels";

export function ReadingDialog({ table, onClose }: { table: TableView; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  const seen = useSeen(table.etag);
  const [{ encoding, separator, headerRow }] = useState(table.choices);

  async function save(form: FormData): Promise<void> {
    const row = form.get("headerRow");
    const opened = { encoding: encoding ?? null, separator: separator ?? null, headerRow: headerRow ?? null };
    const choices = editedFields(opened, {
      encoding: form.get("encoding") || null,
      separator: form.get("separator") || null,
      headerRow: row ? Number(row) : null,
    });
    const { changed } = await api.post<TablesChanged>("/tables/reading", { ids: [table.id], choices }, seen);
    if (changed === 0) toast(t("datastore.reading.unchanged"));
  }

  return (
    <Confirm
      title={t("datastore.reading.title", { title: table.title })}
      confirmLabel={t("datastore.reading.saveAndImport")}
      onConfirm={save}
      onClose={onClose}
    >
      <p className="text-muted">{t("datastore.reading.remembered")}</p>
      <SelectField label={t("staff.encoding")} name="encoding" defaultValue={encoding}>
        <option value="">{t("datastore.reading.declaredEncoding")}</option>
        <Options labels={withChosen(encodingLabels(t, messages.staff.scripts), encoding)} />
      </SelectField>
      <SelectField label={t("datastore.reading.separator")} name="separator" defaultValue={separator}>
        <option value="">{t("datastore.reading.detected")}</option>
        <Options labels={withChosen(messages.datastore.reading.separators, separator)} />
      </SelectField>
      <TextField
        label={t("datastore.reading.headerRow")}
        name="headerRow"
        type="number"
        min={0}
        max={1000}
        defaultValue={headerRow}
        placeholder={t("datastore.reading.detected")}
        hint={t("datastore.reading.headerRowHint")}
      />
    </Confirm>
  );
}

/** The API takes more values than are listed, and one that was chosen there must not be lost here. */
function withChosen(labels: Record<string, string>, chosen: string | undefined): Record<string, string> {
  return { ...(chosen && { [chosen]: chosen }), ...labels };
}
