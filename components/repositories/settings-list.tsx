import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DescriptionList } from "@/components/ui/description-list";
import { useFormat, type Format } from "@/lib/client/format";
import type { Translate } from "@/lib/client/translate";
import type { JobSettings } from "@/lib/model/job/job";
import type { RepositoryView, ReviewPolicy } from "@/lib/model/repository/repository";
import { optionSchemas } from "./form/option-fields";
import { useProtocols } from "./queries";

type Settings = Omit<JobSettings, "version"> &
  Partial<Pick<RepositoryView, "protocol" | "userAgent" | "importTables">>;

function inWords(t: Translate, format: Format, value: unknown): string {
  if (typeof value === "boolean") return value ? t("common.yes") : t("common.no");
  if (Array.isArray(value))
    return format.list(value.map((item) => inWords(t, format, item))) || t("common.none");
  return typeof value === "string" ? value || t("common.none") : JSON.stringify(value);
}

/** A repository's settings, as they are now or as a run found them. Options at their default are left out. */
export function SettingsList({ settings }: { settings: Settings }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const protocol = useProtocols().data?.find(({ id }) => id === settings.protocol);
  const schemas = new Map(optionSchemas(protocol));
  return (
    <DescriptionList
      items={[
        [
          t("staff.url"),
          <a key="url" href={settings.url} rel="noreferrer" className="link">
            {settings.url}
          </a>,
        ],
        [t("common.protocol"), protocol?.title ?? settings.protocol],
        ...Object.entries(settings.options).map(
          ([name, value]) => [schemas.get(name)?.title ?? name, inWords(t, format, value)] as const,
        ),
        [t("staff.frequency"), t(`staff.frequencies.${settings.frequency}`)],
        [t("staff.review"), t(`staff.reviewPolicies.${settings.review as ReviewPolicy}`)],
        [
          t("staff.lockedFields"),
          format.list(settings.lockedFields.map((field) => t(`terms.fields.${field}`))),
        ],
        [t("staff.credentials"), settings.hasCredentials && t("repositories.settings.credentialsSaved")],
        [
          t("repositories.settings.delay"),
          settings.delayMs > 0 &&
            t("repositories.settings.delayValue", { delay: format.duration(settings.delayMs) }),
        ],
        [t("staff.userAgent"), settings.userAgent],
        [t("staff.csvFiles"), settings.importTables === false && t("repositories.settings.tablesOff")],
      ]}
    />
  );
}
