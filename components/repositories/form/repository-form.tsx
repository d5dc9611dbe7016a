"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button, LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Options, SelectField, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { toast } from "@/components/ui/toast";
import { api, fieldError } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { type Frequency, FREQUENCY_LABELS } from "@/lib/model/frequency";
import type { RepositoryView } from "@/lib/model/repository";
import { useProtocols } from "../queries";
import { Fold } from "./fold";
import { ConnectionSettings, PublishingSettings } from "./more-settings";
import { OptionFields, optionSchemas } from "./option-fields";
import { OrganisationField } from "./organisation-field";
import { PreviewCard } from "./preview-card";
import { SourceFields } from "./source-fields";
import { bodyOf, type FormValues, valuesOf } from "./values";

interface RepositoryFormProps {
  /** The repository being edited. */
  saved?: RepositoryView;
  /** What a new one starts from, when it is a clone. */
  template?: RepositoryView;
  isAdmin: boolean;
}

export function RepositoryForm({ saved, template, isAdmin }: RepositoryFormProps): ReactNode {
  const router = useRouter();
  const [values, setValues] = useState(() => valuesOf(saved ?? template));
  const [suggestions, setSuggestions] = useState(0);
  const protocols = useProtocols().data ?? [];
  const protocol = protocols.find(({ id }) => id === values.protocol);

  const save = useAction(
    (body: object) =>
      saved
        ? api.patch<RepositoryView>(`/repositories/${saved.id}`, body)
        : api.post<RepositoryView>("/repositories", body),
    {
      onSuccess({ id, name, state }) {
        toast(
          `${saved ? "Saved" : "Registered"} ${name}.${state === "pending" && !isAdmin ? " An administrator reviews it next." : ""}`,
        );
        router.push(`/repositories/${id}`);
      },
    },
  );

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
            save.mutate(bodyOf(values, isAdmin));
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
              label="Name"
              hint="Visitors see it as each dataset’s source."
              error={fieldError(save.error, "name")}
              value={values.name}
              onChange={({ target }) => onChange({ name: target.value })}
            />
            <SelectField
              label="Frequency"
              hint="The least time between two harvests."
              value={values.frequency}
              onChange={({ target }) => onChange({ frequency: target.value as Frequency })}
            >
              <Options labels={FREQUENCY_LABELS} />
            </SelectField>
          </div>
          {!saved && (
            <OrganisationField
              isAdmin={isAdmin}
              error={fieldError(save.error, "organisationId")}
              value={values.organisationId}
              onChange={(organisationId) => onChange({ organisationId })}
            />
          )}

          {protocol && optionSchemas(protocol).length > 0 && (
            <Fold
              key={suggestions}
              title={`${protocol.title} options`}
              fields={["options"]}
              error={save.error}
              startsOpen={Object.keys(values.options).length > 0}
            >
              <OptionFields {...part} protocol={protocol} />
            </Fold>
          )}
          <ConnectionSettings {...part} hasSaved={saved?.hasCredentials ?? false} />
          <PublishingSettings {...part} isAdmin={isAdmin} />

          {save.error && (
            <Notice tone="danger" title="It was not saved">
              {save.error.message}
            </Notice>
          )}
          <div className="flex gap-2 border-t pt-4">
            <Button type="submit" variant="primary" busy={save.isPending || save.isSuccess}>
              {saved ? "Save" : "Register"}
            </Button>
            <LinkButton href={saved ? `/repositories/${saved.id}` : "/repositories"} variant="ghost">
              Cancel
            </LinkButton>
          </div>
        </form>
      </Card>
      <PreviewCard values={values} savedId={saved?.id} />
    </div>
  );
}
