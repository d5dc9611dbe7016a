import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { TextField } from "@/components/ui/field";

/** The address that someone signs in with, marked so that a password manager knows it. */
export function EmailField({ error }: { error?: string }): ReactNode {
  const t = useTranslations();
  return (
    <TextField
      label={t("common.email")}
      name="email"
      type="email"
      autoComplete="username"
      required
      error={error}
    />
  );
}
