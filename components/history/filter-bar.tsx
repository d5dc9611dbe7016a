import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ChangeEvent, ReactNode } from "react";
import { useProtocols } from "@/components/repositories/queries";
import { Button } from "@/components/ui/button";
import { DateFilter } from "@/components/ui/date-filter";
import { SelectField } from "@/components/ui/field";
import { api } from "@/lib/client/api";
import type { HistoryChoices } from "@/lib/model/job/history";
import { NO_FILTER, type Filter } from "./filter";

const OUTCOMES = ["succeeded", "partial", "failed", "cancelled", "running", "queued"] as const;

export function FilterBar({
  filter,
  onChange,
}: {
  filter: Filter;
  onChange: (changes: Partial<Filter>) => void;
}): ReactNode {
  const t = useTranslations();
  const { data: choices } = useQuery({
    queryKey: ["history", "choices"],
    queryFn: () => api.get<HistoryChoices>("/history/choices"),
  });
  const { data: protocols } = useProtocols();

  const select = (
    name: keyof Filter,
  ): { value: string; onChange: (event: ChangeEvent<HTMLSelectElement>) => void } => ({
    value: filter[name],
    onChange: (event) => onChange({ [name]: event.target.value }),
  });

  return (
    <div role="group" aria-label={t("common.filters")} className="space-y-3">
      <div className="grid grid-cols-2 gap-3 md:grid-cols-[2fr_1fr_1fr_1fr_1fr]">
        <SelectField label={t("common.repository")} className="max-md:col-span-2" {...select("repositoryId")}>
          <option value="">{t("staff.allRepositories")}</option>
          {choices?.repositories.map(({ id, name, deleted }) => (
            <option key={id} value={id}>
              {deleted ? t("staff.deletedNamed", { name }) : name}
            </option>
          ))}
        </SelectField>
        <SelectField label={t("common.protocol")} {...select("protocol")}>
          <option value="">{t("common.all")}</option>
          {choices?.protocols.map((id) => (
            <option key={id} value={id}>
              {protocols?.find((protocol) => protocol.id === id)?.title ?? id}
            </option>
          ))}
        </SelectField>
        <SelectField label={t("staff.outcome")} {...select("status")}>
          <option value="">{t("common.all")}</option>
          {OUTCOMES.map((status) => (
            <option key={status} value={status}>
              {t(`terms.statuses.${status}`)}
            </option>
          ))}
        </SelectField>
        <DateFilter label={t("common.from")} value={filter.from} onChange={(from) => onChange({ from })} />
        <DateFilter label={t("common.to")} value={filter.to} onChange={(to) => onChange({ to })} />
      </div>
      {Object.values(filter).some(Boolean) && (
        <div className="flex flex-wrap gap-2">
          {filter.with && (
            <Button size="sm" onClick={() => onChange({ with: "" })}>
              <X /> {t("history.filters.withRecords", { outcome: filter.with })}
            </Button>
          )}
          <Button size="sm" variant="ghost" onClick={() => onChange(NO_FILTER)}>
            {t("common.clearAllFilters")}
          </Button>
        </div>
      )}
    </div>
  );
}
