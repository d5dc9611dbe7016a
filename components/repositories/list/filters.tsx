import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/field";
import { SearchBox } from "@/components/ui/search-box";
import { STATUSES } from "@/components/ui/status";
import { Tabs } from "@/components/ui/tabs";
import type { RepositoryList, RepositoryStatus } from "@/lib/model/repository";
import { useOrganisations, useProtocols } from "../queries";

export const NO_FILTERS = { q: "", status: "", protocol: "", organisationId: "", sort: "name", offset: 0 };
type ListState = typeof NO_FILTERS;

const STATUS_ORDER: RepositoryStatus[] = [
  "pending",
  "failed",
  "partial",
  "running",
  "queued",
  "healthy",
  "idle",
  "paused",
  "rejected",
  "deleted",
];
const SORTS = {
  name: "By name",
  newest: "Newest first",
  "last-attempt": "Last run first",
  eligible: "Next run first",
};

interface FiltersProps {
  state: ListState;
  statuses: RepositoryList["statuses"];
  onChange: (changes: Partial<ListState>) => void;
}

export function Filters({ state, statuses, onChange }: FiltersProps): ReactNode {
  const protocols = useProtocols().data ?? [];
  const organisations = useOrganisations().data ?? [];
  const all = Object.values({ ...statuses, deleted: 0 }).reduce((sum, count) => sum + count);
  const tabs = STATUS_ORDER.filter((status) => statuses[status] || status === state.status).map((status) => ({
    value: status,
    label: STATUSES[status].label,
    count: statuses[status] ?? 0,
  }));

  const select = (
    name: "protocol" | "organisationId" | "sort",
    label: string,
    choices: string[][],
  ): ReactNode => (
    <SelectField
      label={label}
      hideLabel
      className="grow basis-36 sm:w-48 sm:grow-0 sm:basis-auto"
      value={state[name]}
      onChange={({ target }) => onChange({ [name]: target.value })}
    >
      {choices.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </SelectField>
  );

  return (
    <>
      <div className="flex flex-wrap gap-2">
        <SearchBox
          label="Find a repository"
          className="grow basis-64"
          value={state.q}
          onChange={(q) => onChange({ q })}
        />
        {select("protocol", "Protocol", [
          ["", "All protocols"],
          ...protocols.map(({ id, title }) => [id, title]),
        ])}
        {organisations.length > 1 &&
          select("organisationId", "Organisation", [
            ["", "All organisations"],
            ...organisations.map(({ id, name }) => [id, name]),
          ])}
        {select("sort", "Order", Object.entries(SORTS))}
      </div>
      <Tabs
        label="Status"
        variant="pills"
        tabs={[{ value: "", label: "All", count: all }, ...tabs]}
        value={state.status}
        onChange={(status) => onChange({ status })}
      />
    </>
  );
}
