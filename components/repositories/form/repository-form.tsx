"use client";

import { useTranslations, useMessages } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Options, SelectField, TextField } from "@/components/ui/field";
import { Refusal } from "@/components/ui/refusal";
import { fieldError } from "@/lib/client/api";
import type { Frequency } from "@/lib/model/repository/frequency";
import { useProtocols } from "../queries";
import { Fold } from "./fold";
import { ConnectionSettings, PublishingSettings } from "./more-settings";
import { OptionFields, optionSchemas } from "./option-fields";
import { OrganisationField } from "./organisation-field";
import { PreviewCard } from "./preview-card";
import { SourceFields } from "./source-fields";
import { type RepositoryFormProps, useRepositoryForm } from "./use-repository-form";
import type { FormValues } from "./values";

export function RepositoryForm(props: RepositoryFormProps): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  const { shown: saved, values, setValues, save } = useRepositoryForm(props);
  const [suggestions, setSuggestions] = useState(0);
  const protocols = useProtocols().data ?? [];
  const protocol = protocols.find(({ id }) => id === values.protocol);

  const onChange = (changes: Partial<FormValues>): void =>
    setValues((current) => ({ ...current, ...changes }));
  const part = { values, onChange, error: save.error };

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[3fr_2fr]">
      <Card>
        <form
          noValidate
          className="space-y-4"
          onSubmit={(event) => {
            event.preventDefault();
            if (!save.isSuccess) save.mutate();
          }}
        >
          <SourceFields
            {...part}
            protocols={protocols}
            isNew={!saved}
            onSuggest={({ url, protocol, options, title = "" }) => {
              setValues((current) => ({ ...current, url, protocol, options, name: current.name || title }));
              setSuggestions((count) => count + 1);
            }}
          />
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField
              label={t("common.name")}
              hint={t("repositories.form.nameHint")}
              error={fieldError(save.error, "name")}
              value={values.name}
              onChange={({ target }) => onChange({ name: target.value })}
            />
            <SelectField
              label={t("staff.frequency")}
              hint={t("repositories.form.frequencyHint")}
              value={values.frequency}
              onChange={({ target }) => onChange({ frequency: target.value as Frequency })}
            >
              <Options labels={messages.staff.frequencies} />
            </SelectField>
          </div>
          {!saved && (
            <OrganisationField
              error={fieldError(save.error, "organisationId")}
              value={values.organisationId}
              onChange={(organisationId) => onChange({ organisationId })}
            />
          )}

          {protocol && optionSchemas(protocol).length > 0 && (
            <Fold
              key={`${suggestions} ${saved?.etag}`}
              title={t("repositories.form.protocolOptions", { protocol: protocol.title })}
              fields={["options"]}
              error={save.error}
              startsOpen={Object.keys(values.options).length > 0}
            >
              <OptionFields {...part} protocol={protocol} />
            </Fold>
          )}
          <ConnectionSettings key={saved?.etag} {...part} hasSaved={saved?.hasCredentials ?? false} />
          <PublishingSettings {...part} />

          {save.error && <Refusal error={save.error} />}
          <div className="flex gap-2 border-t pt-4">
            <Button type="submit" variant="primary" busy={save.isPending || save.isSuccess}>
              {saved ? t("staff.save") : t("repositories.form.register")}
            </Button>
            <LinkButton href={saved ? `/repositories/${saved.id}` : "/repositories"} variant="ghost">
              {t("common.cancel")}
            </LinkButton>
          </div>
        </form>
      </Card>
      <PreviewCard values={values} savedId={saved?.id} />
    </div>
  );
}
