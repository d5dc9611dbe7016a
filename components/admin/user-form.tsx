"use client";

import { type ReactNode, useState } from "react";
import { CheckboxField, SelectField, TextField } from "@/components/ui/field";
import { checkedValues, Form } from "@/components/ui/form";
import { Loaded } from "@/components/ui/states";
import type { OrganisationRef, UserView } from "@/lib/model/accounts";
import type { List } from "@/lib/model/paging";
import { useAdminList } from "./use-admin-list";

const FILTER_ABOVE = 8;

interface UserFormProps {
  /** Leave out for an invitation. */
  user?: UserView;
  submitLabel: string;
  onSubmit: (fields: object) => Promise<void>;
  onCancel: () => void;
}

export function UserForm({ user, submitLabel, onSubmit, onCancel }: UserFormProps): ReactNode {
  return (
    <Form
      submitLabel={submitLabel}
      onCancel={onCancel}
      onSubmit={(values, form) => onSubmit({ ...values, organisationIds: checkedValues(form, "member") })}
    >
      {(errorOf) => (
        <>
          {!user && (
            <TextField
              label="Email"
              name="email"
              type="email"
              autoComplete="off"
              required
              error={errorOf("email")}
            />
          )}
          <TextField
            label="Name"
            name="name"
            autoComplete="off"
            defaultValue={user?.name ?? ""}
            error={errorOf("name")}
          />
          <SelectField
            label="Role"
            name="role"
            defaultValue={user?.role ?? "publisher"}
            hint="Publishers manage their organisations' repositories. Administrators manage everything."
          >
            <option value="publisher">Publisher</option>
            <option value="admin">Administrator</option>
          </SelectField>
          <OrganisationChoice current={user?.organisations ?? []} />
          {!user && (
            <TextField
              label="Or a new organisation"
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

/** The current ones are always in the form, so saving early or while filtering never drops one. */
function OrganisationChoice({ current }: { current: OrganisationRef[] }): ReactNode {
  const [filter, setFilter] = useState("");
  const all = useAdminList<List<OrganisationRef>>("/organisations", { limit: 1000 });
  const choice = ({ id, name }: OrganisationRef, isMember: boolean): ReactNode => (
    <div key={id} hidden={!name.toLowerCase().includes(filter.trim().toLowerCase())}>
      <CheckboxField label={name} name="member" value={id} defaultChecked={isMember} />
    </div>
  );

  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">Organisations</legend>
      {(all.data?.total ?? 0) > FILTER_ABOVE && (
        <TextField
          label="Filter organisations"
          placeholder="Filter"
          hideLabel
          type="search"
          className="mb-2"
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <div className="max-h-44 space-y-2 overflow-y-auto rounded-md border p-3 empty:hidden">
        {current.map((organisation) => choice(organisation, true))}
        <Loaded query={all}>
          {({ items }) =>
            items
              .filter(({ id }) => !current.some((own) => own.id === id))
              .map((other) => choice(other, false))
          }
        </Loaded>
      </div>
      <p className="text-muted mt-1 text-[0.8125rem]">A publisher with none gets one of their own.</p>
    </fieldset>
  );
}
