import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/field";
import { fieldError } from "@/lib/client/api";
import type { Credentials } from "@/lib/model/credentials";
import type { FormPartProps } from "./values";

const KINDS: Record<string, { label: string; blank: Credentials | null | undefined }> = {
  saved: { label: "Keep the saved credentials", blank: undefined },
  none: { label: "None", blank: null },
  "api-key": { label: "API key in a header", blank: { type: "api-key", header: "Authorization", key: "" } },
  bearer: { label: "Bearer token", blank: { type: "bearer", token: "" } },
  basic: { label: "User name and password", blank: { type: "basic", username: "", password: "" } },
};

const PARTS: Record<string, { label: string; isSecret?: boolean }> = {
  header: { label: "Header" },
  key: { label: "Key", isSecret: true },
  token: { label: "Token", isSecret: true },
  username: { label: "User name" },
  password: { label: "Password", isSecret: true },
};

export function CredentialFields({
  values: { credentials },
  onChange,
  error,
  hasSaved,
}: FormPartProps & { hasSaved: boolean }): ReactNode {
  const kind = credentials?.type ?? (hasSaved && credentials === undefined ? "saved" : "none");
  return (
    <>
      <SelectField
        label="Credentials"
        className="col-span-full"
        hint="Stored encrypted, never shown again, and sent only to this host. Moving to another host erases them."
        error={
          fieldError(error, "credentials") &&
          "Fill in the credentials. A header’s name has only letters, digits and dashes."
        }
        value={kind}
        onChange={({ target }) => onChange({ credentials: KINDS[target.value]?.blank })}
      >
        {Object.entries(KINDS).map(
          ([value, { label }]) =>
            (hasSaved || value !== "saved") && (
              <option key={value} value={value}>
                {label}
              </option>
            ),
        )}
      </SelectField>
      {credentials &&
        Object.entries(credentials).map(
          ([part, text]) =>
            PARTS[part] && (
              <TextField
                key={part}
                label={PARTS[part].label}
                type={PARTS[part].isSecret ? "password" : "text"}
                // Keeps the browser from filling in this portal's own password and sending it to the source.
                autoComplete={PARTS[part].isSecret ? "new-password" : "off"}
                value={String(text)}
                onChange={({ target }) => onChange({ credentials: { ...credentials, [part]: target.value } })}
              />
            ),
        )}
    </>
  );
}
