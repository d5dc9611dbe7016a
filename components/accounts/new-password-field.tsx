"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { CheckboxField, TextField } from "@/components/ui/field";
import { MIN_PASSWORD_LENGTH } from "@/lib/model/account/password-rules";

export function NewPasswordField({ label, error }: { label: string; error?: string }): ReactNode {
  const t = useTranslations();
  const [isShown, setShown] = useState(false);
  return (
    <div className="space-y-2">
      <TextField
        label={label}
        name="password"
        type={isShown ? "text" : "password"}
        autoComplete="new-password"
        required
        minLength={MIN_PASSWORD_LENGTH}
        hint={t("signIn.password.hint", { length: MIN_PASSWORD_LENGTH })}
        error={error}
      />
      <CheckboxField
        label={t("signIn.password.show")}
        checked={isShown}
        onChange={({ target }) => setShown(target.checked)}
      />
    </div>
  );
}
