"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { CheckboxField, SelectField, TextField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Loaded } from "@/components/ui/states";
import { toggled } from "@/lib/client/use-draft";
import type { OrganisationRef, UserView } from "@/lib/model/account/account";
import type { List } from "@/lib/model/paging";
import { useAdminList } from "./use-admin-list";

const FILTER_ABOVE = 8;

export interface UserValues {
  name: string;
  role: string | null;
  organisationIds: string[];
}

interface UserFormProps {
  /** Leave out for an invitation. */
  user?: UserView;
  values: UserValues;
  onEdit: (changes: Partial<UserValues>) => void;
  submitLabel: string;
  onSubmit: (fields: Record<string, string>) => Promise<void>;
  onCancel: () => void;
}

export function UserForm({ user, values, onEdit, ...form }: UserFormProps): ReactNode {
  const t = useTranslations();
  return (
    <Form {...form}>
      {(errorOf) => (
        <>
          {!user && (
            <TextField
              label={t("common.email")}
              name="email"
              type="email"
              autoComplete="off"
              required
              error={errorOf("email")}
            />
          )}
          <TextField
            label={t("common.name")}
            name="name"
            autoComplete="off"
            value={values.name}
            onChange={({ target }) => onEdit({ name: target.value })}
            error={errorOf("name")}
          />
          <SelectField
            label={t("staff.role")}
            name="role"
            value={values.role ?? "publisher"}
            onChange={({ target }) => onEdit({ role: target.value })}
            hint={t("admin.users.roleHint")}
          >
            <option value="publisher">{t("signedIn.roles.publisher")}</option>
            <option value="admin">{t("signedIn.roles.admin")}</option>
          </SelectField>
          <OrganisationChoice
            current={user?.organisations ?? []}
            chosen={values.organisationIds}
            onChange={(organisationIds) => onEdit({ organisationIds })}
          />
          {!user && (
            <TextField
              label={t("admin.users.orNewOrganisation")}
              name="organisation"
              autoComplete="off"
              error={errorOf("organisation")}
            />
          )}
        </>
      )}
    </Form>
  );
}

interface OrganisationChoiceProps {
  /** These come first. */
  current: OrganisationRef[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

function OrganisationChoice({ current, chosen, onChange }: OrganisationChoiceProps): ReactNode {
  const t = useTranslations();
  const [filter, setFilter] = useState("");
  const all = useAdminList<List<OrganisationRef>>("/organisations", { limit: 1000 });
  const choice = ({ id, name }: OrganisationRef): ReactNode => (
    <div key={id} hidden={!name.toLowerCase().includes(filter.trim().toLowerCase())}>
      <CheckboxField
        label={name}
        checked={chosen.includes(id)}
        onChange={() => onChange(toggled(chosen, id))}
      />
    </div>
  );

  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{t("staff.organisations")}</legend>
      {(all.data?.total ?? 0) > FILTER_ABOVE && (
        <TextField
          label={t("admin.users.filterOrganisations")}
          placeholder={t("common.filter")}
          hideLabel
          type="search"
          className="mb-2"
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <div className="max-h-44 space-y-2 overflow-y-auto rounded-md border p-3 empty:hidden">
        {current.map(choice)}
        <Loaded query={all}>
          {({ items }) => items.filter(({ id }) => !current.some((own) => own.id === id)).map(choice)}
        </Loaded>
      </div>
      <p className="text-muted mt-1 text-[0.8125rem]">{t("admin.users.organisationsHint")}</p>
    </fieldset>
  );
}
