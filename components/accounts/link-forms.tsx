"use client";

import type { ReactNode } from "react";
import { TextField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { api } from "@/lib/client/api";
import { signInWithPassword } from "@/lib/client/session";
import type { UserView } from "@/lib/model/accounts";
import { EmailField } from "./email-field";
import { NewPasswordField } from "./new-password-field";

async function redeem(path: string, token: string, values: Record<string, string>): Promise<void> {
  const { email } = await api.post<UserView>(path, { ...values, token });
  await signInWithPassword(email, values.password ?? "", "/repositories");
}

export function SetupForm({ token }: { token: string }): ReactNode {
  return (
    <Form
      standalone
      submitLabel="Create administrator"
      onSubmit={(values) => redeem("/setup", token, values)}
    >
      {(errorOf) => (
        <>
          <TextField label="Name" name="name" autoComplete="name" error={errorOf("name")} />
          <EmailField error={errorOf("email")} />
          <NewPasswordField label="Password" error={errorOf("password")} />
        </>
      )}
    </Form>
  );
}

export function ChoosePasswordForm({
  token,
  email,
  asksName,
}: {
  token: string;
  email: string;
  asksName: boolean;
}): ReactNode {
  return (
    <Form
      standalone
      submitLabel="Save and sign in"
      onSubmit={(values) => redeem("/password/choose", token, values)}
    >
      {(errorOf) => (
        <>
          <TextField label="Email" type="email" autoComplete="username" value={email} readOnly />
          {asksName && <TextField label="Name" name="name" autoComplete="name" error={errorOf("name")} />}
          <NewPasswordField label="Password" error={errorOf("password")} />
        </>
      )}
    </Form>
  );
}
