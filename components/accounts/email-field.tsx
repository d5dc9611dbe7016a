import type { ReactNode } from "react";
import { TextField } from "@/components/ui/field";

/** The address that someone signs in with, marked so that a password manager knows it. */
export function EmailField({ error }: { error?: string }): ReactNode {
  return <TextField label="Email" name="email" type="email" autoComplete="username" required error={error} />;
}
