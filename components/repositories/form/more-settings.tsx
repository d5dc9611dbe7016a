import { useTranslations, useMessages } from "next-intl";
import type { ReactNode } from "react";
import { FieldChoices } from "@/components/dataset/field-choices";
import { useCan } from "@/components/shell/permissions";
import { CheckboxField, Options, SelectField, TextField } from "@/components/ui/field";
import { fieldError } from "@/lib/client/api";
import type { ReviewPolicy } from "@/lib/model/repository/repository";
import { CredentialFields } from "./credential-fields";
import { Fold } from "./fold";
import type { FormPartProps } from "./values";

export function ConnectionSettings(props: FormPartProps & { hasSaved: boolean }): ReactNode {
  const t = useTranslations();
  const { values, onChange, error } = props;
  return (
    <Fold
      title={t("repositories.form.credentialsAndConnection")}
      fields={["credentials", "delayMs", "userAgent"]}
      error={error}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <CredentialFields {...props} />
        <TextField
          label={t("repositories.form.delay")}
          hint={t("repositories.form.delayHint")}
          error={fieldError(error, "delayMs")}
          className="sm:col-start-1"
          type="number"
          defaultValue={values.delayMs}
          onChange={({ target }) => onChange({ delayMs: Number(target.value) })}
        />
        <TextField
          label={t("staff.userAgent")}
          hint={t("repositories.form.userAgentHint")}
          error={fieldError(error, "userAgent")}
          value={values.userAgent ?? ""}
          onChange={({ target }) => onChange({ userAgent: target.value })}
        />
      </div>
    </Fold>
  );
}

export function PublishingSettings({ values, onChange, error }: FormPartProps): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  const can = useCan();
  return (
    <Fold
      title={
        can("repository.set-policy") ? t("repositories.form.reviewAndTables") : t("repositories.form.tables")
      }
      fields={["review", "lockedFields"]}
      error={error}
    >
      <div className="space-y-4">
        <CheckboxField
          label={t("repositories.form.importTables")}
          hint={t("repositories.form.importTablesHint")}
          checked={values.importTables}
          onChange={({ target }) => onChange({ importTables: target.checked })}
        />
        {can("repository.set-policy") && (
          <>
            <SelectField
              label={t("repositories.form.reviewPolicy")}
              value={values.review}
              onChange={({ target }) => onChange({ review: target.value as ReviewPolicy })}
            >
              <Options labels={messages.staff.reviewPolicies} />
            </SelectField>
            <fieldset>
              <legend className="text-sm font-medium">{t("staff.lockedFields")}</legend>
              <p className="text-muted mb-3 text-[0.8125rem]">{t("repositories.form.lockedFieldsHint")}</p>
              <FieldChoices
                chosen={values.lockedFields}
                onChange={(lockedFields) => onChange({ lockedFields })}
              />
            </fieldset>
          </>
        )}
      </div>
    </Fold>
  );
}
