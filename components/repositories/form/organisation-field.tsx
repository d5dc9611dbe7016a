import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/permissions";
import { SelectField } from "@/components/ui/field";
import { useOrganisations } from "../queries";

interface OrganisationFieldProps {
  value: string;
  onChange: (id: string) => void;
  error?: string;
}

/** Shown only to those who have a choice. */
export function OrganisationField({ value, onChange, error }: OrganisationFieldProps): ReactNode {
  const t = useTranslations();
  const can = useCan();
  const organisations = useOrganisations().data ?? [];
  if (organisations.length < (can("repository.edit") ? 1 : 2) && !error) return null;
  return (
    <SelectField
      label={t("staff.organisation")}
      hint={t("repositories.form.organisationHint")}
      error={error}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      <option value="">
        {can("repository.edit") ? t("repositories.form.ownOrganisation") : t("staff.choose")}
      </option>
      {organisations.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </SelectField>
  );
}
