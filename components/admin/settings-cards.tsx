"use client";

import { Plus, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { FieldChoices } from "@/components/dataset/field-choices";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { TextAreaField, TextField } from "@/components/ui/field";
import { type ErrorOf, Form } from "@/components/ui/form";
import { toast } from "@/components/ui/toast";
import { type Draft, useDraft } from "@/lib/client/use-draft";
import { useIsInteractive } from "@/lib/client/use-is-interactive";
import type { SettingsView, SiteSettings } from "@/lib/model/site/site";
import { LogoCard } from "./logo-card";

interface Props {
  draft: Draft<SettingsView, SiteSettings>;
}

/** The cards share one draft, so saving one does not make the others stale. `children` end the second column. */
export function SettingsCards({
  settings,
  children,
}: {
  settings: SettingsView;
  children: ReactNode;
}): ReactNode {
  const draft = useDraft("/site/settings", settings, (saved): SiteSettings => saved);
  return (
    // The draft would miss what is typed before the script has loaded.
    <fieldset disabled={!useIsInteractive()} className="grid min-w-0 items-start gap-6 lg:grid-cols-2">
      <div className="min-w-0 space-y-6">
        <SiteCard draft={draft} />
        <LogoCard draft={draft} />
        <CatalogCard draft={draft} />
      </div>
      <div className="min-w-0 space-y-6">
        <LockedFieldsCard draft={draft} />
        <RetentionCard draft={draft} />
        {children}
      </div>
    </fieldset>
  );
}

interface SettingsCardProps extends Props {
  title: string;
  description: string;
  submitLabel: string;
  /** The settings that its button saves. */
  names: (keyof SiteSettings)[];
  children: (errorOf: ErrorOf) => ReactNode;
}

function SettingsCard({
  draft,
  title,
  description,
  submitLabel,
  names,
  children,
}: SettingsCardProps): ReactNode {
  const t = useTranslations();
  const router = useRouter();

  async function save(): Promise<void> {
    await draft.save(names);
    toast(t("admin.settings.saved"));
    router.refresh();
  }

  return (
    <Card title={title} description={description}>
      <Form submitLabel={submitLabel} onSubmit={save}>
        {children}
      </Form>
    </Card>
  );
}

function SiteCard({ draft }: Props): ReactNode {
  const t = useTranslations();
  const links = draft.values.legalLinks;
  const setLinks = (legalLinks: typeof links): void => draft.edit({ legalLinks });
  const edit = (index: number, change: object): void =>
    setLinks(links.map((link, at) => (at === index ? { ...link, ...change } : link)));

  return (
    <SettingsCard
      draft={draft}
      title={t("admin.settings.site")}
      submitLabel={t("admin.settings.saveSite")}
      description={t("admin.settings.siteDescription")}
      names={["name", "legalLinks"]}
    >
      {(errorOf) => (
        <>
          <TextField
            label={t("admin.settings.siteName")}
            name="name"
            required
            value={draft.values.name}
            onChange={({ target }) => draft.edit({ name: target.value })}
            error={errorOf("name")}
          />
          <fieldset className="min-w-0 space-y-2">
            <legend className="mb-1 text-sm font-medium">{t("admin.settings.legalLinks")}</legend>
            {links.map((link, index) => (
              <div key={index} className="grid grid-cols-[2fr_3fr_auto] items-start gap-2">
                <TextField
                  hideLabel
                  label={t("admin.settings.linkText", { place: index + 1 })}
                  name={`legalLinks.${index}.label`}
                  placeholder={t("admin.settings.linkExample")}
                  required
                  value={link.label}
                  onChange={({ target }) => edit(index, { label: target.value })}
                  error={errorOf(`legalLinks.${index}.label`)}
                />
                <TextField
                  hideLabel
                  label={t("admin.settings.linkAddress", { place: index + 1 })}
                  name={`legalLinks.${index}.url`}
                  placeholder={t("staff.urlPlaceholder")}
                  required
                  value={link.url}
                  onChange={({ target }) => edit(index, { url: target.value })}
                  error={errorOf(`legalLinks.${index}.url`)}
                />
                <Button
                  variant="ghost"
                  size="icon"
                  aria-label={t("admin.settings.removeLink", { place: index + 1 })}
                  onClick={() => setLinks(links.filter((other) => other !== link))}
                >
                  <Trash2 />
                </Button>
              </div>
            ))}
            <Button size="sm" onClick={() => setLinks([...links, { label: "", url: "" }])}>
              <Plus /> {t("admin.settings.addLink")}
            </Button>
          </fieldset>
        </>
      )}
    </SettingsCard>
  );
}

function CatalogCard({ draft }: Props): ReactNode {
  const t = useTranslations();
  return (
    <SettingsCard
      draft={draft}
      title={t("admin.settings.catalog")}
      submitLabel={t("admin.settings.saveCatalog")}
      description={t("admin.settings.catalogDescription")}
      names={["catalogTitle", "catalogDescription", "publisherName", "contactEmail"]}
    >
      {(errorOf) => (
        <>
          <TextField
            label={t("staff.title")}
            name="catalogTitle"
            required
            value={draft.values.catalogTitle}
            onChange={({ target }) => draft.edit({ catalogTitle: target.value })}
            error={errorOf("catalogTitle")}
          />
          <TextAreaField
            label={t("common.description")}
            name="catalogDescription"
            rows={3}
            required
            value={draft.values.catalogDescription}
            onChange={({ target }) => draft.edit({ catalogDescription: target.value })}
            error={errorOf("catalogDescription")}
          />
          <TextField
            label={t("common.publisher")}
            name="publisherName"
            required
            value={draft.values.publisherName}
            onChange={({ target }) => draft.edit({ publisherName: target.value })}
            error={errorOf("publisherName")}
          />
          <TextField
            label={t("staff.contactEmail")}
            name="contactEmail"
            type="email"
            hint={t("admin.settings.contactHint")}
            value={draft.values.contactEmail ?? ""}
            onChange={({ target }) => draft.edit({ contactEmail: target.value || null })}
            error={errorOf("contactEmail")}
          />
        </>
      )}
    </SettingsCard>
  );
}

function LockedFieldsCard({ draft }: Props): ReactNode {
  const t = useTranslations();
  return (
    <SettingsCard
      draft={draft}
      title={t("staff.lockedFields")}
      submitLabel={t("admin.settings.saveLockedFields")}
      description={t("admin.settings.lockedFieldsDescription")}
      names={["lockedFields"]}
    >
      {() => (
        <FieldChoices
          chosen={draft.values.lockedFields}
          onChange={(lockedFields) => draft.edit({ lockedFields })}
        />
      )}
    </SettingsCard>
  );
}

function RetentionCard({ draft }: Props): ReactNode {
  const t = useTranslations();
  const names = ["revisionDays", "recordDays"] as const;
  const { retention } = draft.values;
  return (
    <SettingsCard
      draft={draft}
      title={t("admin.settings.retention")}
      submitLabel={t("admin.settings.saveRetention")}
      description={t("admin.settings.retentionDescription")}
      names={["retention"]}
    >
      {(errorOf) => (
        <div className="grid gap-4 sm:grid-cols-2">
          {names.map((name) => (
            <TextField
              key={name}
              label={t(`admin.settings.kept.${name}`)}
              name={`retention.${name}`}
              type="number"
              min={1}
              placeholder={t("admin.settings.forEver")}
              value={retention[name] ?? ""}
              onChange={({ target }) =>
                draft.edit({
                  retention: { ...retention, [name]: target.value ? Number(target.value) : null },
                })
              }
              error={errorOf(`retention.${name}`)}
            />
          ))}
        </div>
      )}
    </SettingsCard>
  );
}
