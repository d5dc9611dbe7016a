import { useTranslations, useMessages } from "next-intl";
import type { ChangeEvent, ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Options, SelectField, TextField } from "@/components/ui/field";
import type { DictionaryField } from "@/lib/model/table/dictionary";
import type { Column } from "@/lib/model/table/table";

const FORMAT_EXAMPLES: Record<string, string> = {
  date: "%d/%m/%Y",
  time: "%H.%M",
  datetime: "%d/%m/%Y %H:%M",
};
const NUMBER_STYLES = [
  { example: "1,234.5", decimalChar: ".", groupChar: "," },
  { example: "1.234,5", decimalChar: ",", groupChar: "." },
  { example: "1 234,5", decimalChar: ",", groupChar: " " },
];

interface Props {
  column: Column;
  field: DictionaryField;
  onChange: (change: Partial<DictionaryField>) => void;
}

export function FieldEditor({ column, field, onChange }: Props): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  const { columnTypes } = messages.terms;
  const { type = "" } = field;
  const bind = (property: "title" | "description" | "type" | "format") => ({
    value: field[property] ?? "",
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      onChange({ [property]: target.value || undefined }),
  });

  return (
    <li>
      <div
        role="group"
        aria-label={column.name}
        className="grid gap-x-4 gap-y-3 px-4 py-4 sm:grid-cols-2 sm:px-5 lg:grid-cols-[2fr_2fr_3fr_1.6fr_1.6fr]"
      >
        <div className="min-w-0 text-sm sm:max-lg:col-span-2">
          <code className="mr-2 font-semibold wrap-anywhere">{column.name}</code>
          <Badge>{t(`terms.columnTypes.${column.type}`)}</Badge>
          {column.note && <p className="text-muted mt-1 text-xs wrap-anywhere">{column.note}</p>}
        </div>
        <TextField label={t("staff.title")} placeholder={column.header} {...bind("title")} />
        <TextField label={t("common.description")} {...bind("description")} />
        <SelectField label={t("datastore.fields.type")} {...bind("type")}>
          <option value="">{t("datastore.fields.inferred")}</option>
          <Options labels={{ ...(type && !(type in columnTypes) && { [type]: type }), ...columnTypes }} />
        </SelectField>
        {type in FORMAT_EXAMPLES && (
          <TextField
            label={t("datastore.fields.format")}
            placeholder={t("datastore.fields.formatExample", { example: FORMAT_EXAMPLES[type] ?? "" })}
            {...bind("format")}
          />
        )}
        {(type === "integer" || type === "number") && <NumberStyle field={field} onChange={onChange} />}
      </div>
    </li>
  );
}

function NumberStyle({ field, onChange }: Omit<Props, "column">): ReactNode {
  const t = useTranslations();
  const chosen = NUMBER_STYLES.findIndex(
    ({ decimalChar, groupChar }) =>
      decimalChar === field.decimalChar && groupChar === (field.groupChar ?? groupChar),
  );
  function choose({ target }: ChangeEvent<HTMLSelectElement>): void {
    const style = NUMBER_STYLES[Number(target.value)];
    onChange({ decimalChar: style?.decimalChar, groupChar: style?.groupChar });
  }

  return (
    <SelectField label={t("datastore.fields.writtenLike")} value={chosen} onChange={choose}>
      <option value={-1}>1234.5</option>
      {NUMBER_STYLES.map(({ example }, index) => (
        <option key={example} value={index}>
          {example}
        </option>
      ))}
    </SelectField>
  );
}
