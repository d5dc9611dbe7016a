"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { TextField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { api } from "@/lib/client/api";
import { signInWithPassword } from "@/lib/client/session";
import type { TokenView, UserView } from "@/lib/model/account/account";
import { EmailField } from "./email-field";
import { NewPasswordField } from "./new-password-field";
import { revokesTokens, RevokeTokensField } from "./token-list";

async function redeem(path: string, values: Record<string, string>, more: object): Promise<void> {
  const { email } = await api.post<UserView>(path, { ...values, ...more });
  await signInWithPassword(email, values.password ?? "", "/repositories");
}

export function SetupForm({ token }: { token: string }): ReactNode {
  const t = useTranslations();
  return (
    <Form
      standalone
      submitLabel={t("signIn.createAdministrator")}
      onSubmit={(values) => redeem("/setup", values, { token })}
    >
      {(errorOf) => (
        <>
          <TextField label={t("common.name")} name="name" autoComplete="name" error={errorOf("name")} />
          <EmailField error={errorOf("email")} />
          <NewPasswordField label={t("common.password")} error={errorOf("password")} />
        </>
      )}
    </Form>
  );
}

export function ChoosePasswordForm({
  token,
  email,
  asksName,
  apiTokens,
}: {
  token: string;
  email: string;
  asksName: boolean;
  apiTokens: TokenView[];
}): ReactNode {
  const t = useTranslations();
  return (
    <Form
      standalone
      submitLabel={t("signIn.saveAndSignIn")}
      onSubmit={(values, form) =>
        redeem("/password/choose", values, { token, revokeTokens: revokesTokens(form) })
      }
    >
      {(errorOf) => (
        <>
          <TextField label={t("common.email")} type="email" autoComplete="username" value={email} readOnly />
          {asksName && (
            <TextField label={t("common.name")} name="name" autoComplete="name" error={errorOf("name")} />
          )}
          <NewPasswordField label={t("common.password")} error={errorOf("password")} />
          <RevokeTokensField tokens={apiTokens} />
        </>
      )}
    </Form>
  );
}
