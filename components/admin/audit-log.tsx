"use client";

import { ScrollText, X } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DateFilter } from "@/components/ui/date-filter";
import { SelectField } from "@/components/ui/field";
import { PagedTable } from "@/components/ui/paged-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchBox } from "@/components/ui/search-box";
import { EmptyState } from "@/components/ui/states";
import { useUrlState } from "@/lib/client/use-url-state";
import type { AuditList } from "@/lib/model/site/audit";
import { AuditEntry } from "./audit-entry";
import { PAGE_SIZE, useAdminList } from "./use-admin-list";

const NO_FILTERS = { q: "", subjectType: "", subjectId: "", actorId: "", from: "", to: "" };

export function AuditLog(): ReactNode {
  const t = useTranslations();
  const [filters, update] = useUrlState({ ...NO_FILTERS, offset: 0 });
  const log = useAdminList<AuditList>("/audit", filters);
  const { offset, ...chosen } = filters;
  const isFiltered = Object.values(chosen).some(Boolean);

  const empty = (
    <EmptyState
      icon={ScrollText}
      title={isFiltered ? t("admin.audit.noMatchTitle") : t("admin.audit.emptyTitle")}
    >
      {isFiltered ? t("admin.audit.noMatchText") : t("admin.audit.emptyText")}
    </EmptyState>
  );

  return (
    <>
      <div className="mb-4 grid grid-cols-2 items-end gap-2 md:flex md:flex-wrap">
        <SearchBox
          label={t("admin.audit.searchLog")}
          value={filters.q}
          onChange={(q) => update({ q })}
          className="col-span-2 md:w-80"
        />
        <SelectField
          label={t("admin.audit.about")}
          className="col-span-2"
          value={filters.subjectType}
          onChange={({ target }) => update({ subjectType: target.value })}
        >
          <option value="">{t("admin.audit.anything")}</option>
          {log.data?.subjectTypes.map((type) => (
            <option key={type}>{type}</option>
          ))}
        </SelectField>
        <DateFilter label={t("common.from")} value={filters.from} onChange={(from) => update({ from })} />
        <DateFilter label={t("common.to")} value={filters.to} onChange={(to) => update({ to })} />
        {isFiltered && (
          <Button onClick={() => update(NO_FILTERS)}>
            <X /> {t("admin.audit.clearFilters")}
          </Button>
        )}
      </div>
      <Card flush>
        <PagedTable
          label={t("staff.auditLog")}
          query={log}
          limit={PAGE_SIZE}
          offset={offset}
          onPage={update}
          empty={empty}
          columns={[
            {
              header: t("admin.audit.what"),
              wide: true,
              className: "md:w-1/2",
              cell: (event) => <AuditEntry event={event} />,
            },
            {
              header: t("admin.audit.who"),
              cell: ({ actorName }) => <span className="wrap-anywhere">{actorName}</span>,
            },
            { header: t("admin.audit.when"), cell: ({ at }) => <RelativeTime time={at} /> },
            {
              header: t("admin.audit.action"),
              wide: true,
              cell: ({ action }) => <code className="text-muted text-xs">{action}</code>,
            },
          ]}
        />
      </Card>
    </>
  );
}
