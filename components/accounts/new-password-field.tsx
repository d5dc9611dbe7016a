"use client";

import { type ReactNode, useState } from "react";
import { CheckboxField, TextField } from "@/components/ui/field";
import { MIN_PASSWORD_LENGTH } from "@/lib/model/password-rules";

export function NewPasswordField({ label, error }: { label: string; error?: string }): ReactNode {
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
        hint={`At least ${MIN_PASSWORD_LENGTH} characters. A few unrelated words work well.`}
        error={error}
      />
      <CheckboxField
        label="Show what I type"
        checked={isShown}
        onChange={({ target }) => setShown(target.checked)}
      />
    </div>
  );
}
