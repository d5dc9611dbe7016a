"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { TextField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { type Draft, useDraft } from "@/lib/client/use-draft";
import { useIsInteractive } from "@/lib/client/use-is-interactive";
import type { TokenView, UserView } from "@/lib/model/account/account";
import type { List } from "@/lib/model/paging";
import { NewPasswordField } from "./new-password-field";
import { revokesTokens, RevokeTokensField } from "./token-list";
import { tokensQuery } from "./token-table";

interface Props {
  draft: Draft<UserView, { name: string }>;
}

export function ProfileCards({ user, tokens }: { user: UserView; tokens: List<TokenView> }): ReactNode {
  const draft = useDraft("/account", user, ({ name }) => ({ name: name ?? "" }));
  return (
    <>
      <NameCard draft={draft} />
      <PasswordCard draft={draft} initialTokens={tokens} />
    </>
  );
}

function NameCard({ draft }: Props): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const user = draft.saved;
  const router = useRouter();
  const isInteractive = useIsInteractive();

  async function save(): Promise<void> {
    await draft.save(["name"]);
    toast(t("account.profile.nameSaved"));
    router.refresh();
  }

  return (
    <Card title={t("account.profile.title")}>
      <Form submitLabel={t("account.profile.saveName")} onSubmit={save}>
        {(errorOf) => (
          <>
            <DescriptionList
              items={[
                [t("common.email"), user.email],
                [t("staff.role"), t(`signedIn.roles.${user.role ?? "visitor"}`)],
                [t("staff.organisations"), format.list(user.organisations.map(({ name }) => name))],
              ]}
            />
            <TextField
              label={t("common.name")}
              name="name"
              autoComplete="name"
              disabled={!isInteractive}
              value={draft.values.name}
              onChange={({ target }) => draft.edit({ name: target.value })}
              error={errorOf("name")}
            />
          </>
        )}
      </Form>
    </Card>
  );
}

function PasswordCard({ draft, initialTokens }: Props & { initialTokens: List<TokenView> }): ReactNode {
  const t = useTranslations();
  const user = draft.saved;
  const tokens = useQuery({ ...tokensQuery("/tokens"), initialData: initialTokens }).data.items;

  async function change(values: object, form: HTMLFormElement): Promise<void> {
    const revokeTokens = revokesTokens(form);
    await draft.write((saved) =>
      api.put("/account/password", { ...values, revokeTokens }, saved.etag).then(() => saved),
    );
    form.reset();
    toast(
      revokeTokens && tokens.length > 0
        ? t("account.profile.passwordChangedTokensRevoked")
        : t("account.profile.passwordChanged"),
    );
  }

  return (
    <Card title={t("common.password")}>
      {user.hasPassword ? (
        <Form submitLabel={t("account.profile.changePassword")} onSubmit={change}>
          {(errorOf) => (
            <>
              <input hidden readOnly autoComplete="username" value={user.email} />
              <TextField
                label={t("account.profile.currentPassword")}
                name="currentPassword"
                type="password"
                autoComplete="current-password"
                required
                error={errorOf("currentPassword")}
              />
              <NewPasswordField label={t("account.profile.newPassword")} error={errorOf("password")} />
              <RevokeTokensField tokens={tokens} />
            </>
          )}
        </Form>
      ) : (
        <p className="text-muted text-sm">{t("account.profile.noPassword")}</p>
      )}
    </Card>
  );
}
