import type { ReactNode } from "react";
import { DescriptionList } from "@/components/ui/description-list";
import { formatDuration } from "@/lib/client/format";
import { FIELD_LABELS } from "@/lib/model/field-labels";
import { FREQUENCY_LABELS } from "@/lib/model/frequency";
import type { JobSettings } from "@/lib/model/job";
import type { RepositoryView, ReviewPolicy } from "@/lib/model/repository";
import { optionSchemas } from "./form/option-fields";
import { useProtocols } from "./queries";
import { REVIEW_LABELS } from "./wording";

type Settings = Omit<JobSettings, "version"> &
  Partial<Pick<RepositoryView, "protocol" | "userAgent" | "importTables">>;

function inWords(value: unknown): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.map(inWords).join(", ") || "None";
  return typeof value === "string" ? value || "None" : JSON.stringify(value);
}

/** A repository's settings, as they are now or as a run found them. Options at their default are left out. */
export function SettingsList({ settings }: { settings: Settings }): ReactNode {
  const protocol = useProtocols().data?.find(({ id }) => id === settings.protocol);
  const schemas = new Map(optionSchemas(protocol));
  return (
    <DescriptionList
      items={[
        [
          "URL",
          <a key="url" href={settings.url} rel="noreferrer" className="link">
            {settings.url}
          </a>,
        ],
        ["Protocol", protocol?.title ?? settings.protocol],
        ...Object.entries(settings.options).map(
          ([name, value]) => [schemas.get(name)?.title ?? name, inWords(value)] as const,
        ),
        ["Frequency", FREQUENCY_LABELS[settings.frequency]],
        ["Review", REVIEW_LABELS[settings.review as ReviewPolicy]],
        ["Locked fields", settings.lockedFields.map((field) => FIELD_LABELS[field]).join(", ")],
        ["Credentials", settings.hasCredentials && "Saved, encrypted"],
        ["Delay", settings.delayMs > 0 && `${formatDuration(settings.delayMs)} between requests`],
        ["User agent", settings.userAgent],
        ["CSV files", settings.importTables === false && "Not loaded into the datastore"],
      ]}
    />
  );
}
