import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/field";
import { fieldError } from "@/lib/client/api";
import { keysOf } from "@/lib/client/translate";
import type { Credentials } from "@/lib/model/repository/credentials";
import type { FormPartProps } from "./values";

const BLANKS = {
  saved: undefined,
  none: null,
  // eslint-disable-next-line messages/no-bare-text -- an HTTP header
  "api-key": { type: "api-key", header: "Authorization", key: "" },
  bearer: { type: "bearer", token: "" },
  basic: { type: "basic", username: "", password: "" },
} satisfies Record<string, Credentials | null | undefined>;

const PARTS = ["header", "key", "token", "username", "password"] as const;
const SECRET_PARTS = ["key", "token", "password"];

export function CredentialFields({
  values: { credentials },
  onChange,
  error,
  hasSaved,
}: FormPartProps & { hasSaved: boolean }): ReactNode {
  const t = useTranslations();
  const typed = new Map(Object.entries(credentials ?? {}));
  const kind = credentials?.type ?? (hasSaved && credentials === undefined ? "saved" : "none");
  return (
    <>
      <SelectField
        label={t("staff.credentials")}
        className="col-span-full"
        hint={t("repositories.credentials.hint")}
        error={fieldError(error, "credentials") && t("repositories.credentials.invalid")}
        value={kind}
        onChange={({ target }) => onChange({ credentials: BLANKS[target.value as keyof typeof BLANKS] })}
      >
        {keysOf(BLANKS).map(
          (value) =>
            (hasSaved || value !== "saved") && (
              <option key={value} value={value}>
                {t(`repositories.credentials.kinds.${value}`)}
              </option>
            ),
        )}
      </SelectField>
      {credentials &&
        PARTS.map(
          (part) =>
            typed.has(part) && (
              <TextField
                key={part}
                label={t(`repositories.credentials.parts.${part}`)}
                type={SECRET_PARTS.includes(part) ? "password" : "text"}
                // Keeps the browser from filling in this portal's own password and sending it to the source.
                autoComplete={SECRET_PARTS.includes(part) ? "new-password" : "off"}
                value={String(typed.get(part))}
                onChange={({ target }) => onChange({ credentials: { ...credentials, [part]: target.value } })}
              />
            ),
        )}
    </>
  );
}
