"use client";

import { useMutation } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { toastError } from "@/components/ui/toast";
import { api, withQuery } from "@/lib/client/api";
import { signInWithPassword, signInWithProvider } from "@/lib/client/session";
import { useIsInteractive } from "@/lib/client/use-is-interactive";
import { EmailField } from "./email-field";

export function PasswordSignIn({ next }: { next: string }): ReactNode {
  return (
    <Form
      standalone
      submitLabel="Sign in"
      onSubmit={({ email = "", password = "" }) => signInWithPassword(email, password, next)}
    >
      {() => (
        <>
          <EmailField />
          <TextField
            label="Password"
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
  const { mutate, isPending, isSuccess } = useMutation({
    mutationFn: signInWithProvider,
    onError: toastError,
  });
  useEffect(() => {
    if (startAtOnce) mutate(next);
  }, [startAtOnce, mutate, next]);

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
      <KeyRound /> Continue with {name}
    </Button>
  );
}

export function ForgottenPassword(): ReactNode {
  const [askedFor, setAskedFor] = useState<string>();
  if (askedFor) {
    return (
      <Notice tone="success" title="Check your mail">
        If {askedFor} has a password here, a link is on its way. It works for an hour.
      </Notice>
    );
  }
  return (
    <Form
      standalone
      submitLabel="Send me a link"
      onSubmit={({ email }) => api.post("/password/forgotten", { email }).then(() => setAskedFor(email))}
    >
      {(errorOf) => <EmailField error={errorOf("email")} />}
    </Form>
  );
}
