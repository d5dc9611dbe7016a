import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ChangeEvent, ReactNode } from "react";
import { useProtocols } from "@/components/repositories/queries";
import { Button } from "@/components/ui/button";
import { DateFilter } from "@/components/ui/date-filter";
import { SelectField } from "@/components/ui/field";
import { STATUSES } from "@/components/ui/status";
import { api } from "@/lib/client/api";
import type { HistoryChoices } from "@/lib/model/history";
import { NO_FILTER, type Filter } from "./filter";

const OUTCOMES = ["succeeded", "partial", "failed", "cancelled", "running", "queued"] as const;

export function FilterBar({
  filter,
  onChange,
}: {
  filter: Filter;
  onChange: (changes: Partial<Filter>) => void;
}): ReactNode {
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
    <div role="group" aria-label="Filters" className="space-y-3">
      <div className="grid grid-cols-2 gap-3 md:grid-cols-[2fr_1fr_1fr_1fr_1fr]">
        <SelectField label="Repository" className="max-md:col-span-2" {...select("repositoryId")}>
          <option value="">All repositories</option>
          {choices?.repositories.map(({ id, name, deleted }) => (
            <option key={id} value={id}>
              {deleted ? `${name} (deleted)` : name}
            </option>
          ))}
        </SelectField>
        <SelectField label="Protocol" {...select("protocol")}>
          <option value="">All</option>
          {choices?.protocols.map((id) => (
            <option key={id} value={id}>
              {protocols?.find((protocol) => protocol.id === id)?.title ?? id}
            </option>
          ))}
        </SelectField>
        <SelectField label="Outcome" {...select("status")}>
          <option value="">All</option>
          {OUTCOMES.map((status) => (
            <option key={status} value={status}>
              {STATUSES[status].label}
            </option>
          ))}
        </SelectField>
        <DateFilter label="From" value={filter.from} onChange={(from) => onChange({ from })} />
        <DateFilter label="To" value={filter.to} onChange={(to) => onChange({ to })} />
      </div>
      {Object.values(filter).some(Boolean) && (
        <div className="flex flex-wrap gap-2">
          {filter.with && (
            <Button size="sm" onClick={() => onChange({ with: "" })}>
              <X /> With records {filter.with}
            </Button>
          )}
          <Button size="sm" variant="ghost" onClick={() => onChange(NO_FILTER)}>
            Clear all filters
          </Button>
        </div>
      )}
    </div>
  );
}
