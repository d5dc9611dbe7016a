"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ShownOnce } from "@/components/accounts/shown-once";
import { TokenList } from "@/components/accounts/token-list";
import { TokenTable, tokensQuery } from "@/components/accounts/token-table";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { api } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { useDraft } from "@/lib/client/use-draft";
import { useSeen } from "@/lib/client/use-seen";
import type { IssuedLink, UserView } from "@/lib/model/account/account";
import { UserForm, type UserValues } from "./user-form";

type Decision = "enable" | "disable" | "delete";
export type UserTask = { kind: "invite" } | { kind: "edit" | "reset" | "tokens" | Decision; user: UserView };

interface Props {
  user: UserView;
  onClose: () => void;
}

interface IssuesLink {
  onIssued: (link: IssuedLink) => void;
  onClose: () => void;
}

export function UserDialog({ task, onClose }: { task: UserTask; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const [link, setLink] = useState<IssuedLink>();
  if (link) {
    return (
      <ShownOnce
        title={link.mailed ? t("admin.users.linkMailedTitle") : t("admin.users.linkTitle")}
        secret={link.url}
        onClose={onClose}
      >
        {t(link.mailed ? "admin.users.linkMailed" : "admin.users.linkByHand", {
          email: link.user.email,
          until: format.dateTime(link.expiresAt),
        })}
      </ShownOnce>
    );
  }

  switch (task.kind) {
    case "invite":
      return <Invite onIssued={setLink} onClose={onClose} />;
    case "edit":
      return <Edit user={task.user} onClose={onClose} />;
    case "reset":
      return <Reset user={task.user} onIssued={setLink} onClose={onClose} />;
    case "tokens":
      return (
        <Dialog wide title={t("admin.users.tokensOf", { email: task.user.email })} onClose={onClose}>
          <TokenTable path={`/users/${task.user.id}/tokens`} whenEmpty={t("admin.users.noTokens")} />
        </Dialog>
      );
    default:
      return <Decide decision={task.kind} user={task.user} onClose={onClose} />;
  }
}

function Invite({ onIssued, onClose }: IssuesLink): ReactNode {
  const t = useTranslations();
  const [values, setValues] = useState<UserValues>({ name: "", role: "publisher", organisationIds: [] });
  return (
    <Dialog title={t("admin.users.inviteSomeone")} onClose={onClose}>
      <UserForm
        values={values}
        onEdit={(changes) => setValues({ ...values, ...changes })}
        submitLabel={t("admin.users.createInvitation")}
        onCancel={onClose}
        onSubmit={(fields) => api.post<IssuedLink>("/users", { ...fields, ...values }).then(onIssued)}
      />
    </Dialog>
  );
}

function valuesOf({ name, role, organisations }: UserView): UserValues {
  return { name: name ?? "", role, organisationIds: organisations.map(({ id }) => id) };
}

function Edit({ user, onClose }: Props): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const draft = useDraft(`/users/${user.id}`, user, valuesOf);

  async function save({ role }: Record<string, string>): Promise<void> {
    // Someone who has no role yet gets the one that the form offers.
    draft.edit({ role });
    await draft.save(["name", "role", "organisationIds"]);
    // Administrators may have changed their own role.
    router.refresh();
    onClose();
  }

  return (
    <Dialog title={t("admin.users.editTitle", { email: user.email })} onClose={onClose}>
      <UserForm
        user={draft.saved}
        values={draft.values}
        onEdit={draft.edit}
        submitLabel={t("staff.save")}
        onCancel={onClose}
        onSubmit={save}
      />
    </Dialog>
  );
}

function Reset({ user, onIssued, onClose }: Props & IssuesLink): ReactNode {
  const t = useTranslations();
  const seen = useSeen(user.etag);
  const tokens = useQuery(tokensQuery(`/users/${user.id}/tokens`)).data?.items ?? [];
  return (
    <Dialog title={t("admin.users.resetQuestion", { email: user.email })} onClose={onClose}>
      <Form
        submitLabel={t("admin.users.makeLink")}
        onCancel={onClose}
        onSubmit={() => api.post<IssuedLink>(`/users/${user.id}/reset`, {}, seen).then(onIssued)}
      >
        <p>{t("admin.users.resetEffect")}</p>
        {tokens.length > 0 && (
          <div className="space-y-2">
            <p>{t("admin.users.resetRevokes")}</p>
            <TokenList tokens={tokens} />
          </div>
        )}
      </Form>
    </Dialog>
  );
}

function Decide({ decision, user, onClose }: Props & { decision: Decision }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const seen = useSeen(user.etag);

  async function carryOut(): Promise<void> {
    const path = `/users/${user.id}`;
    await (decision === "delete"
      ? api.delete(path, {}, seen)
      : api.patch(path, { disabled: decision === "disable" }, seen));
    // Administrators may have shut themselves out.
    router.refresh();
  }

  return (
    <Confirm
      danger={decision !== "enable"}
      title={t(`admin.users.decisions.${decision}.question`, { email: user.email })}
      confirmLabel={t(`admin.users.decisions.${decision}.verb`)}
      onClose={onClose}
      onConfirm={carryOut}
    >
      <p>{t(`admin.users.decisions.${decision}.effect`)}</p>
    </Confirm>
  );
}
