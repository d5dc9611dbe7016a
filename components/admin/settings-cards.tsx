"use client";

import { Plus, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CheckboxField, TextAreaField, TextField } from "@/components/ui/field";
import { checkedValues, type ErrorOf, Form } from "@/components/ui/form";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { FIELD_LABELS } from "@/lib/model/field-labels";
import type { SiteSettings } from "@/lib/model/site";

interface Props {
  settings: SiteSettings;
}

interface SettingsCardProps {
  title: string;
  description: string;
  toChanges: (values: Record<string, string>, form: HTMLFormElement) => object;
  children: (errorOf: ErrorOf) => ReactNode;
}

/** Each card sends only its own settings, so two administrators do not undo each other's work. */
function SettingsCard({ title, description, toChanges, children }: SettingsCardProps): ReactNode {
  const router = useRouter();

  async function save(values: Record<string, string>, form: HTMLFormElement): Promise<void> {
    await api.patch("/site/settings", toChanges(values, form));
    toast("Saved.");
    router.refresh();
  }

  return (
    <Card title={title} description={description}>
      <Form submitLabel={`Save ${title.toLowerCase()}`} onSubmit={save}>
        {children}
      </Form>
    </Card>
  );
}

export function SiteCard({ settings }: Props): ReactNode {
  const [links, setLinks] = useState(settings.legalLinks);
  const edit = (index: number, change: object): void =>
    setLinks(links.map((link, at) => (at === index ? { ...link, ...change } : link)));

  return (
    <SettingsCard
      title="Site"
      description="How the portal names itself, and the links at the foot of every page."
      toChanges={({ name }) => ({ name, legalLinks: links })}
    >
      {(errorOf) => (
        <>
          <TextField
            label="Site name"
            name="name"
            required
            defaultValue={settings.name}
            error={errorOf("name")}
          />
          <fieldset className="min-w-0 space-y-2">
            <legend className="mb-1 text-sm font-medium">Legal links</legend>
            {links.map((link, index) => (
              <div key={index} className="grid grid-cols-[2fr_3fr_auto] items-start gap-2">
                <TextField
                  hideLabel
                  label={`Text of link ${index + 1}`}
                  name={`legalLinks.${index}.label`}
                  placeholder="Privacy"
                  required
                  value={link.label}
                  onChange={({ target }) => edit(index, { label: target.value })}
                  error={errorOf(`legalLinks.${index}.label`)}
                />
                <TextField
                  hideLabel
                  label={`Address of link ${index + 1}`}
                  name={`legalLinks.${index}.url`}
                  placeholder="https://"
                  required
                  value={link.url}
                  onChange={({ target }) => edit(index, { url: target.value })}
                  error={errorOf(`legalLinks.${index}.url`)}
                />
                <Button
                  variant="ghost"
                  size="icon"
                  aria-label={`Remove link ${index + 1}`}
                  onClick={() => setLinks(links.filter((other) => other !== link))}
                >
                  <Trash2 />
                </Button>
              </div>
            ))}
            <Button size="sm" onClick={() => setLinks([...links, { label: "", url: "" }])}>
              <Plus /> Add a link
            </Button>
          </fieldset>
        </>
      )}
    </SettingsCard>
  );
}

export function CatalogCard({ settings }: Props): ReactNode {
  return (
    <SettingsCard
      title="Catalog"
      description="What visitors, and the portals that harvest this one, are told about it."
      toChanges={(values) => ({ ...values, contactEmail: values.contactEmail || null })}
    >
      {(errorOf) => (
        <>
          <TextField
            label="Title"
            name="catalogTitle"
            required
            defaultValue={settings.catalogTitle}
            error={errorOf("catalogTitle")}
          />
          <TextAreaField
            label="Description"
            name="catalogDescription"
            rows={3}
            required
            defaultValue={settings.catalogDescription}
            error={errorOf("catalogDescription")}
          />
          <TextField
            label="Publisher"
            name="publisherName"
            required
            defaultValue={settings.publisherName}
            error={errorOf("publisherName")}
          />
          <TextField
            label="Contact email"
            name="contactEmail"
            type="email"
            hint="It is published in the catalog's feeds."
            defaultValue={settings.contactEmail ?? ""}
            error={errorOf("contactEmail")}
          />
        </>
      )}
    </SettingsCard>
  );
}

export function LockedFieldsCard({ settings }: Props): ReactNode {
  const locked = new Set<string>(settings.lockedFields);
  return (
    <SettingsCard
      title="Locked fields"
      description="No harvest overwrites these, in any repository."
      toChanges={(_, form) => ({ lockedFields: checkedValues(form, "locked") })}
    >
      {() => (
        <div className="grid grid-cols-2 gap-2 sm:grid-cols-3">
          {Object.entries(FIELD_LABELS).map(([field, label]) => (
            <CheckboxField
              key={field}
              label={label}
              name="locked"
              value={field}
              defaultChecked={locked.has(field)}
            />
          ))}
        </div>
      )}
    </SettingsCard>
  );
}

const RETENTION_LABELS = {
  revisionDays: "Days to keep old revisions",
  recordDays: "Days to keep per-record detail",
};

export function RetentionCard({ settings }: Props): ReactNode {
  const names = Object.keys(RETENTION_LABELS) as (keyof typeof RETENTION_LABELS)[];
  const toChanges = (values: Record<string, string>): object => ({
    retention: Object.fromEntries(names.map((name) => [name, Number(values[`retention.${name}`]) || null])),
  });
  return (
    <SettingsCard
      title="Retention"
      description="A run's summary and a published revision are never removed."
      toChanges={toChanges}
    >
      {(errorOf) => (
        <div className="grid gap-4 sm:grid-cols-2">
          {names.map((name) => (
            <TextField
              key={name}
              label={RETENTION_LABELS[name]}
              name={`retention.${name}`}
              type="number"
              min={1}
              placeholder="For ever"
              defaultValue={settings.retention[name] ?? ""}
              error={errorOf(`retention.${name}`)}
            />
          ))}
        </div>
      )}
    </SettingsCard>
  );
}
