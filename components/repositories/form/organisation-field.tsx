import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/field";
import { useOrganisations } from "../queries";

interface OrganisationFieldProps {
  value: string;
  onChange: (id: string) => void;
  isAdmin: boolean;
  error?: string;
}

/** Shown only to those who have a choice. */
export function OrganisationField({ value, onChange, isAdmin, error }: OrganisationFieldProps): ReactNode {
  const organisations = useOrganisations().data ?? [];
  if (organisations.length < (isAdmin ? 1 : 2) && !error) return null;
  return (
    <SelectField
      label="Organisation"
      hint="Its members can manage the repository."
      error={error}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      <option value="">{isAdmin ? "My own" : "Choose…"}</option>
      {organisations.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </SelectField>
  );
}
