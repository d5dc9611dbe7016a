"use client";

import type { ReactNode } from "react";
import { Confirm } from "@/components/ui/confirm";
import { SelectField, TextAreaField } from "@/components/ui/field";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { plural } from "@/lib/client/format";
import type { RepositoryView } from "@/lib/model/repository";
import { useOrganisations } from "./queries";

interface RepositoryDialogProps {
  repository: RepositoryView;
  onClose: () => void;
}

export function RejectDialog({ repository: { id, name }, onClose }: RepositoryDialogProps): ReactNode {
  async function reject(form: FormData): Promise<void> {
    await api.post(`/repositories/${id}/reject`, { reason: form.get("reason") });
    toast(`Rejected ${name}.`);
  }
  return (
    <Confirm title={`Reject ${name}?`} confirmLabel="Reject" danger onConfirm={reject} onClose={onClose}>
      <p>It will not be harvested. Its publisher can edit it, which sends it back to review.</p>
      <TextAreaField
        label="Reason"
        name="reason"
        hint="The publisher sees this."
        rows={3}
        maxLength={2000}
        required
      />
    </Confirm>
  );
}

export function DeleteDialog({
  repository: { id, name, datasets },
  onClose,
}: RepositoryDialogProps): ReactNode {
  async function remove(): Promise<void> {
    await api.delete(`/repositories/${id}`);
    toast(`Deleted ${name}.`);
  }
  return (
    <Confirm title={`Delete ${name}?`} confirmLabel="Delete" danger onConfirm={remove} onClose={onClose}>
      <p>
        Its harvests stop. Its history is kept, and it can be restored from there or from the list of deleted
        repositories.
      </p>
      {datasets > 0 && (
        <p>
          It has {plural(datasets, "dataset")}. Whatever is published stays public until an administrator
          keeps or withdraws it.
        </p>
      )}
    </Confirm>
  );
}

export function TransferDialog({ repository, onClose }: RepositoryDialogProps): ReactNode {
  const { id, name, organisationId, organisationName, hasCredentials } = repository;
  const others = useOrganisations().data?.filter((organisation) => organisation.id !== organisationId);

  async function transfer(form: FormData): Promise<void> {
    const moved = await api.post<RepositoryView>(`/repositories/${id}/transfer`, Object.fromEntries(form));
    toast(`${name} now belongs to ${moved.organisationName}.`);
  }
  return (
    <Confirm title={`Transfer ${name}`} confirmLabel="Transfer" onConfirm={transfer} onClose={onClose}>
      <p>
        Its {hasCredentials ? "datasets, history and saved credentials" : "datasets and history"} go with it,
        and {organisationName} no longer sees it.
      </p>
      <SelectField label="New organisation" name="organisationId" required>
        <option value="">Choose…</option>
        {others?.map((organisation) => (
          <option key={organisation.id} value={organisation.id}>
            {organisation.name}
          </option>
        ))}
      </SelectField>
    </Confirm>
  );
}

export function WithdrawDialog({
  repository: { id, name, datasets },
  onClose,
}: RepositoryDialogProps): ReactNode {
  return (
    <Confirm
      title={`Withdraw the datasets of ${name}?`}
      confirmLabel={`Withdraw ${plural(datasets, "dataset")}`}
      danger
      onConfirm={() => api.post(`/repositories/${id}/settle`, { fate: "withdrawn" })}
      onClose={onClose}
    >
      <p>
        They leave search, the feeds and the datastore. Restoring the repository brings them back at the same
        addresses.
      </p>
    </Confirm>
  );
}
