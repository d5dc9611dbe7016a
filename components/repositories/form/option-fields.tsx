import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CheckboxField, SelectField, TextAreaField, TextField } from "@/components/ui/field";
import { fieldError } from "@/lib/client/api";
import type { ProtocolView } from "@/lib/model/repository/discovery";
import { Choices } from "./choices";
import type { FormPartProps } from "./values";

/** The part of JSON Schema that a harvester's options use. */
interface OptionSchema {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  items?: OptionSchema;
}

interface OptionProps {
  name: string;
  schema: OptionSchema;
  value: unknown;
  error: string | undefined;
  /** Undefined returns the option to its default. */
  onChange: (value: unknown) => void;
}

export function optionSchemas(protocol: ProtocolView | undefined): [string, OptionSchema][] {
  return Object.entries(protocol?.options.properties ?? {});
}

/** Text controls keep what is typed themselves, so give this a new `key` when the options are replaced. */
export function OptionFields({
  protocol,
  values,
  onChange,
  error,
}: FormPartProps & { protocol: ProtocolView }): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      {optionSchemas(protocol).map(([name, schema]) => (
        <Option
          key={name}
          name={name}
          schema={schema}
          value={values.options[name] ?? schema.default}
          error={fieldError(error, `options.${name}`)}
          onChange={(value) => onChange({ options: { ...values.options, [name]: value } })}
        />
      ))}
    </div>
  );
}

function Option({ name, schema, value, error, onChange }: OptionProps): ReactNode {
  const t = useTranslations();
  const field = { label: schema.title ?? name, hint: schema.description, error };
  const list: unknown[] = Array.isArray(value) ? value : [];

  if (schema.enum) {
    const choices = schema.enum;
    return (
      <SelectField
        {...field}
        value={choices.indexOf(value)}
        onChange={({ target }) => onChange(choices[Number(target.value)])}
      >
        {schema.default === undefined && <option value={-1}>{t("repositories.form.notSet")}</option>}
        {choices.map((choice, index) => (
          <option key={index} value={index}>
            {String(choice)}
          </option>
        ))}
      </SelectField>
    );
  }
  if (schema.items?.enum)
    return <Choices {...field} choices={schema.items.enum} chosen={list} onChange={onChange} />;
  if (schema.items?.type === "string") {
    return (
      <TextAreaField
        {...field}
        hint={t("repositories.form.listHint", { hint: field.hint ?? "" })}
        rows={2}
        defaultValue={list.join("\n")}
        onChange={({ target }) =>
          onChange(
            target.value
              .split("\n")
              .map((line) => line.trim())
              .filter(Boolean),
          )
        }
      />
    );
  }

  switch (schema.type) {
    case "boolean":
      return (
        <CheckboxField
          {...field}
          checked={value === true}
          onChange={({ target }) => onChange(target.checked)}
        />
      );
    case "string":
      return (
        <TextField
          {...field}
          defaultValue={String(value ?? "")}
          onChange={({ target }) => onChange(target.value || undefined)}
        />
      );
    case "integer":
    case "number":
      return (
        <TextField
          {...field}
          type="number"
          step="any"
          defaultValue={String(value ?? "")}
          onChange={({ target }) => onChange(target.value ? target.valueAsNumber : undefined)}
        />
      );
    default:
      return (
        <TextAreaField
          {...field}
          hint={t("repositories.form.jsonHint", { hint: field.hint ?? "" })}
          rows={2}
          defaultValue={JSON.stringify(value)}
          onChange={({ target }) => onChange(jsonOrText(target.value))}
        />
      );
  }
}

/** Text that is not JSON is sent as it is, for the harvester's own schema to judge. */
function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text || undefined;
  }
}
