"use client";

import { KeyRound } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { toastError } from "@/components/ui/toast";
import { api, withQuery } from "@/lib/client/api";
import { signInWithPassword, signInWithProvider } from "@/lib/client/session";
import { useAction } from "@/lib/client/use-action";
import { useIsInteractive } from "@/lib/client/use-is-interactive";
import { EmailField } from "./email-field";

export function PasswordSignIn({ next }: { next: string }): ReactNode {
  const t = useTranslations();
  return (
    <Form
      standalone
      submitLabel={t("common.signIn")}
      onSubmit={({ email = "", password = "" }) => signInWithPassword(email, password, next)}
    >
      {() => (
        <>
          <EmailField />
          <TextField
            label={t("common.password")}
            name="password"
            type="password"
            autoComplete="current-password"
            required
          />
        </>
      )}
    </Form>
  );
}

interface ProviderSignInProps {
  name: string;
  next: string;
  publicUrl: string;
  startAtOnce: boolean;
}

export function ProviderSignIn({ name, next, publicUrl, startAtOnce }: ProviderSignInProps): ReactNode {
  const t = useTranslations();
  const { mutate, isPending, isSuccess } = useAction(signInWithProvider, { onError: toastError });
  const startHere = useEffectEvent(() => mutate(next));
  useEffect(() => {
    if (startAtOnce) startHere();
  }, [startAtOnce]);

  function start(): void {
    if (window.location.origin === publicUrl) return mutate(next);
    // The provider answers to the public address, so the cookies that tie the two trips together belong there.
    window.location.assign(withQuery(`${publicUrl}/login`, { next, provider: "start" }));
  }

  return (
    <Button
      className="w-full whitespace-normal!"
      disabled={!useIsInteractive()}
      busy={isPending || isSuccess}
      onClick={start}
    >
      <KeyRound /> {t("signIn.continueWith", { provider: name })}
    </Button>
  );
}

export function ForgottenPassword(): ReactNode {
  const t = useTranslations();
  const [askedFor, setAskedFor] = useState<string>();
  if (askedFor) {
    return (
      <Notice tone="success" title={t("signIn.forgot.sentTitle")}>
        {t("signIn.forgot.sentText", { email: askedFor })}
      </Notice>
    );
  }
  return (
    <Form
      standalone
      submitLabel={t("signIn.forgot.submit")}
      onSubmit={({ email }) => api.post("/password/forgotten", { email }).then(() => setAskedFor(email))}
    >
      {(errorOf) => <EmailField error={errorOf("email")} />}
    </Form>
  );
}
