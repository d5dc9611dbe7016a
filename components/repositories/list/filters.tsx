import { useTranslations, useMessages } from "next-intl";
import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/field";
import { SearchBox } from "@/components/ui/search-box";
import { Tabs } from "@/components/ui/tabs";
import type { RepositoryList, RepositoryStatus } from "@/lib/model/repository/repository";
import { ProtocolOptions } from "../form/protocol-field";
import { useOrganisations, useProtocols } from "../queries";

export const NO_FILTERS = { q: "", status: "", protocol: "", organisationId: "", sort: "name", offset: 0 };
type ListState = typeof NO_FILTERS;

const STATUS_ORDER: RepositoryStatus[] = [
  "pending",
  "failed",
  "partial",
  "held",
  "running",
  "queued",
  "healthy",
  "idle",
  "paused",
  "rejected",
  "deleted",
];

interface FiltersProps {
  state: ListState;
  counts?: Pick<RepositoryList, "statuses" | "all">;
  onChange: (changes: Partial<ListState>) => void;
}

export function Filters({ state, counts, onChange }: FiltersProps): ReactNode {
  const t = useTranslations();
  const messages = useMessages();
  const protocols = useProtocols().data ?? [];
  const organisations = useOrganisations().data ?? [];
  const statuses = counts?.statuses ?? {};
  const tabs = STATUS_ORDER.filter((status) => statuses[status] || status === state.status).map((status) => ({
    value: status,
    label: t(`terms.statuses.${status}`),
    count: statuses[status] ?? 0,
  }));

  const select = (
    name: "protocol" | "organisationId" | "sort",
    label: string,
    choices: string[][],
    more?: ReactNode,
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
      {more}
    </SelectField>
  );

  return (
    <>
      <div className="flex flex-wrap gap-2">
        <SearchBox
          label={t("repositories.list.findRepository")}
          className="grow basis-64"
          value={state.q}
          onChange={(q) => onChange({ q })}
        />
        {select(
          "protocol",
          t("common.protocol"),
          [["", t("repositories.list.allProtocols")]],
          <ProtocolOptions protocols={protocols} />,
        )}
        {organisations.length > 1 &&
          select("organisationId", t("staff.organisation"), [
            ["", t("repositories.list.allOrganisations")],
            ...organisations.map(({ id, name }) => [id, name]),
          ])}
        {select("sort", t("repositories.list.order"), Object.entries(messages.repositories.list.sorts))}
      </div>
      <Tabs
        label={t("staff.status")}
        variant="pills"
        tabs={[{ value: "", label: t("common.all"), count: counts?.all ?? 0 }, ...tabs]}
        value={state.status}
        onChange={(status) => onChange({ status })}
      />
    </>
  );
}
