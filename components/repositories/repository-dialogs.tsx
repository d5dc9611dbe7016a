"use client";

import { useTranslations } from "next-intl";
import { createContext, type ReactNode, useContext, useState } from "react";
import { Confirm } from "@/components/ui/confirm";
import { SelectField, TextAreaField } from "@/components/ui/field";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useSeen } from "@/lib/client/use-seen";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { useOrganisations } from "./queries";

interface RepositoryDialogProps {
  repository: RepositoryView;
  onClose: () => void;
}

const DIALOGS = {
  reject: RejectDialog,
  delete: DeleteDialog,
  transfer: TransferDialog,
  withdraw: WithdrawDialog,
};

type Ask = (question: keyof typeof DIALOGS, repository: RepositoryView) => void;
const AskContext = createContext<Ask | undefined>(undefined);

/**
 * Draws the dialog that anything inside it asks for. A colleague's change can take the asking row or button off
 * the page, and the dialog must stay, to say so and to keep what was typed.
 */
export function RepositoryDialogs({ children }: { children: ReactNode }): ReactNode {
  const [asked, setAsked] = useState<{ question: keyof typeof DIALOGS; repository: RepositoryView }>();
  const Question = asked && DIALOGS[asked.question];
  return (
    <AskContext value={(question, repository) => setAsked({ question, repository })}>
      {children}
      {Question && <Question repository={asked.repository} onClose={() => setAsked(undefined)} />}
    </AskContext>
  );
}

export function useAsk(): Ask {
  const ask = useContext(AskContext);
  // eslint-disable-next-line messages/no-bare-text -- for programmers
  if (!ask) throw new Error("This belongs inside <RepositoryDialogs>.");
  return ask;
}

function RejectDialog({ repository: { id, name, etag }, onClose }: RepositoryDialogProps): ReactNode {
  const t = useTranslations();
  const seen = useSeen(etag);
  async function reject(form: FormData): Promise<void> {
    await api.post(`/repositories/${id}/reject`, { reason: form.get("reason") }, seen);
    toast(t("repositories.dialogs.rejected", { name }));
  }
  return (
    <Confirm
      title={t("repositories.dialogs.rejectQuestion", { name })}
      confirmLabel={t("staff.reject")}
      danger
      onConfirm={reject}
      onClose={onClose}
    >
      <p>{t("repositories.dialogs.rejectEffect")}</p>
      <TextAreaField
        label={t("staff.reason")}
        name="reason"
        hint={t("repositories.dialogs.reasonHint")}
        rows={3}
        maxLength={2000}
        required
      />
    </Confirm>
  );
}

function DeleteDialog({
  repository: { id, name, datasets, etag },
  onClose,
}: RepositoryDialogProps): ReactNode {
  const t = useTranslations();
  const seen = useSeen(etag);
  async function remove(): Promise<void> {
    await api.delete(`/repositories/${id}`, {}, seen);
    toast(t("repositories.dialogs.deleted", { name }));
  }
  return (
    <Confirm
      title={t("repositories.dialogs.deleteQuestion", { name })}
      confirmLabel={t("staff.delete")}
      danger
      onConfirm={remove}
      onClose={onClose}
    >
      <p>{t("repositories.dialogs.deleteEffect")}</p>
      {datasets > 0 && <p>{t("repositories.dialogs.datasetsStay", { count: datasets })}</p>}
    </Confirm>
  );
}

function TransferDialog({ repository, onClose }: RepositoryDialogProps): ReactNode {
  const t = useTranslations();
  const { id, name, organisationId, organisationName, hasCredentials } = repository;
  const seen = useSeen(repository.etag);
  const others = useOrganisations().data?.filter((organisation) => organisation.id !== organisationId);

  async function transfer(form: FormData): Promise<void> {
    const moved = await api.post<RepositoryView>(
      `/repositories/${id}/transfer`,
      Object.fromEntries(form),
      seen,
    );
    toast(t("repositories.dialogs.transferred", { name, organisation: moved.organisationName }));
  }
  return (
    <Confirm
      title={t("repositories.dialogs.transferTitle", { name })}
      confirmLabel={t("repositories.transfer")}
      onConfirm={transfer}
      onClose={onClose}
    >
      <p>
        {t("repositories.dialogs.transferEffect", {
          hasCredentials: String(hasCredentials),
          organisation: organisationName,
        })}
      </p>
      <SelectField label={t("staff.newOrganisation")} name="organisationId" required>
        <option value="">{t("staff.choose")}</option>
        {others?.map((organisation) => (
          <option key={organisation.id} value={organisation.id}>
            {organisation.name}
          </option>
        ))}
      </SelectField>
    </Confirm>
  );
}

function WithdrawDialog({
  repository: { id, name, datasets, etag },
  onClose,
}: RepositoryDialogProps): ReactNode {
  const t = useTranslations();
  const seen = useSeen(etag);
  return (
    <Confirm
      title={t("repositories.dialogs.withdrawQuestion", { name })}
      confirmLabel={t("repositories.dialogs.withdraw", { count: datasets })}
      danger
      onConfirm={() => api.post(`/repositories/${id}/settle`, { fate: "withdrawn" }, seen)}
      onClose={onClose}
    >
      <p>{t("repositories.dialogs.withdrawEffect")}</p>
    </Confirm>
  );
}
