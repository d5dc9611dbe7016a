"use client";

import { ScrollText, X } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { DateFilter } from "@/components/ui/date-filter";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField } from "@/components/ui/field";
import { PagedTable } from "@/components/ui/paged-table";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchBox } from "@/components/ui/search-box";
import { EmptyState } from "@/components/ui/states";
import { useUrlState } from "@/lib/client/use-url-state";
import type { AuditEventView, AuditList } from "@/lib/model/audit";
import { PAGE_SIZE, useAdminList } from "./use-admin-list";

const NO_FILTERS = { q: "", subjectType: "", subjectId: "", actorId: "", from: "", to: "" };
const SUBJECT_PAGES: Record<string, string> = {
  repository: "/repositories",
  dataset: "/datasets",
  job: "/jobs",
};

export function AuditLog(): ReactNode {
  const [filters, update] = useUrlState({ ...NO_FILTERS, offset: 0 });
  const log = useAdminList<AuditList>("/audit", filters);
  const { offset, ...chosen } = filters;
  const isFiltered = Object.values(chosen).some(Boolean);

  const empty = (
    <EmptyState icon={ScrollText} title={isFiltered ? "No entry matches" : "Nothing has happened yet"}>
      {isFiltered ? "Clear a filter to see more." : "Every decision and settings change is recorded here."}
    </EmptyState>
  );

  return (
    <>
      <div className="mb-4 grid grid-cols-2 items-end gap-2 md:flex md:flex-wrap">
        <SearchBox
          label="Search the log"
          value={filters.q}
          onChange={(q) => update({ q })}
          className="col-span-2 md:w-80"
        />
        <SelectField
          label="About"
          className="col-span-2"
          value={filters.subjectType}
          onChange={({ target }) => update({ subjectType: target.value })}
        >
          <option value="">Anything</option>
          {log.data?.subjectTypes.map((type) => (
            <option key={type}>{type}</option>
          ))}
        </SelectField>
        <DateFilter label="From" value={filters.from} onChange={(from) => update({ from })} />
        <DateFilter label="To" value={filters.to} onChange={(to) => update({ to })} />
        {isFiltered && (
          <Button onClick={() => update(NO_FILTERS)}>
            <X /> Clear filters
          </Button>
        )}
      </div>
      <Card flush>
        <PagedTable
          label="Audit log"
          query={log}
          limit={PAGE_SIZE}
          offset={offset}
          onPage={update}
          empty={empty}
          columns={[
            {
              header: "What",
              wide: true,
              className: "md:w-1/2",
              cell: (event) => <Summary event={event} />,
            },
            { header: "Who", cell: ({ actorName }) => <span className="wrap-anywhere">{actorName}</span> },
            { header: "When", cell: ({ at }) => <RelativeTime time={at} /> },
            {
              header: "Action",
              wide: true,
              cell: ({ action }) => <code className="text-muted text-xs">{action}</code>,
            },
          ]}
        />
      </Card>
    </>
  );
}

function Summary({
  event: { summary, subjectType, subjectId, details },
}: {
  event: AuditEventView;
}): ReactNode {
  const page = subjectId && SUBJECT_PAGES[subjectType];
  return (
    <div className="wrap-anywhere">
      {page ? (
        <Link href={`${page}/${subjectId}`} prefetch={false} className="link">
          {summary}
        </Link>
      ) : (
        summary
      )}
      {details !== null && (
        <Disclosure summary="Details">
          <CodeBlock>{JSON.stringify(details, null, 2)}</CodeBlock>
        </Disclosure>
      )}
    </div>
  );
}
