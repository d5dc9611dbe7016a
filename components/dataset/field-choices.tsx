import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";
import { keysOf } from "@/lib/client/translate";
import { toggled } from "@/lib/client/use-draft";
import type { DatasetField } from "@/lib/model/dataset/dataset";
import { FIELD_GROUPS } from "./field-groups";

interface FieldChoicesProps {
  chosen: DatasetField[];
  onChange: (chosen: DatasetField[]) => void;
}

/** A tick box for each of a dataset's fields, by subject. */
export function FieldChoices({ chosen, onChange }: FieldChoicesProps): ReactNode {
  const t = useTranslations();
  return (
    <div className="columns-[9.5rem] gap-4">
      {keysOf(FIELD_GROUPS).map((group) => (
        <fieldset key={group} className="break-inside-avoid space-y-2 pb-5">
          <legend className="text-muted text-[0.8125rem] font-medium">
            {t(`staff.fieldGroups.${group}`)}
          </legend>
          {FIELD_GROUPS[group].map((field) => (
            <CheckboxField
              key={field}
              label={t(`terms.fields.${field}`)}
              checked={chosen.includes(field)}
              onChange={() => onChange(toggled(chosen, field))}
            />
          ))}
        </fieldset>
      ))}
    </div>
  );
}
