import type { ReactNode } from "react";
import { CheckboxField, Options, SelectField, TextField } from "@/components/ui/field";
import { fieldError } from "@/lib/client/api";
import type { DatasetField } from "@/lib/model/dataset";
import { FIELD_LABELS } from "@/lib/model/field-labels";
import type { ReviewPolicy } from "@/lib/model/repository";
import { REVIEW_LABELS } from "../wording";
import { Choices } from "./choices";
import { CredentialFields } from "./credential-fields";
import { Fold } from "./fold";
import type { FormPartProps } from "./values";

export function ConnectionSettings(props: FormPartProps & { hasSaved: boolean }): ReactNode {
  const { values, onChange, error } = props;
  return (
    <Fold title="Credentials and connection" fields={["credentials", "delayMs", "userAgent"]} error={error}>
      <div className="grid gap-4 sm:grid-cols-2">
        <CredentialFields {...props} />
        <TextField
          label="Delay between requests"
          hint="In milliseconds, for a source that asks to be read slowly."
          error={fieldError(error, "delayMs")}
          className="sm:col-start-1"
          type="number"
          defaultValue={values.delayMs}
          onChange={({ target }) => onChange({ delayMs: Number(target.value) })}
        />
        <TextField
          label="User agent"
          hint="Leave it blank to send this portal’s own."
          error={fieldError(error, "userAgent")}
          value={values.userAgent ?? ""}
          onChange={({ target }) => onChange({ userAgent: target.value })}
        />
      </div>
    </Fold>
  );
}

export function PublishingSettings({
  values,
  onChange,
  error,
  isAdmin,
}: FormPartProps & { isAdmin: boolean }): ReactNode {
  return (
    <Fold title={isAdmin ? "Review and tables" : "Tables"} fields={["review", "lockedFields"]} error={error}>
      <div className="space-y-4">
        <CheckboxField
          label="Load CSV files into the datastore"
          hint="Visitors can then explore and query a published dataset’s rows."
          checked={values.importTables}
          onChange={({ target }) => onChange({ importTables: target.checked })}
        />
        {isAdmin && (
          <>
            <SelectField
              label="Review policy"
              value={values.review}
              onChange={({ target }) => onChange({ review: target.value as ReviewPolicy })}
            >
              <Options labels={REVIEW_LABELS} />
            </SelectField>
            <Choices
              label="Locked fields"
              hint="Once a dataset is published, no harvest overwrites these."
              choices={Object.keys(FIELD_LABELS) as DatasetField[]}
              chosen={values.lockedFields}
              labelOf={(field) => FIELD_LABELS[field]}
              onChange={(lockedFields) => onChange({ lockedFields })}
            />
          </>
        )}
      </div>
    </Fold>
  );
}
