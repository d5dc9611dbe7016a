import { CircleCheck, SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { SelectField } from "@/components/ui/field";
import { Pagination } from "@/components/ui/pagination";
import { SearchBox } from "@/components/ui/search-box";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useFormat } from "@/lib/client/format";
import { useUrlState } from "@/lib/client/use-url-state";
import type { InboxSummary, Waiting } from "@/lib/model/dataset/review";
import { DatasetList } from "./dataset-list";
import { useWaitingDatasets } from "./queries";
import type { Decisions } from "./use-decisions";
import { countIn } from "./wording";

const PAGE_SIZE = 50;

export function DatasetInbox({
  waiting,
  summary,
  decisions,
}: {
  waiting: Waiting;
  summary: InboxSummary;
  decisions: Decisions;
}): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const [{ repositoryId, jobId, q, offset }, update] = useUrlState({
    repositoryId: "",
    jobId: "",
    q: "",
    offset: 0,
  });
  const filter = {
    waiting,
    repositoryId: repositoryId || undefined,
    jobId: jobId || undefined,
    q: q || undefined,
  };
  const list = useWaitingDatasets({ ...filter, limit: PAGE_SIZE, offset });
  const isFiltered = Boolean(repositoryId || jobId || q);
  const repositories = summary.byRepository.filter((one) => countIn(one, waiting));
  const hasAny = Boolean(countIn(summary, waiting) ?? (isFiltered || list.data?.total));

  const showAll = (
    <Button onClick={() => update({ repositoryId: "", jobId: "", q: "" })}>{t("staff.clearFilters")}</Button>
  );
  const nothing =
    isFiltered && hasAny ? (
      <EmptyState icon={SearchX} title={t("approvals.inbox.noMatch")} action={showAll} />
    ) : (
      <EmptyState icon={CircleCheck} title={t(`approvals.inbox.empty.${waiting}.title`)}>
        {t(`approvals.inbox.empty.${waiting}.text`)}
      </EmptyState>
    );

  return (
    <>
      {hasAny && (
        <div className="flex flex-wrap gap-2">
          <SearchBox
            label={t("approvals.inbox.searchTitles")}
            className="grow basis-56 sm:max-w-sm"
            value={q}
            onChange={(q) => update({ q })}
          />
          {(repositories.length > 0 || repositoryId) && (
            <SelectField
              label={t("common.repository")}
              hideLabel
              className="grow basis-56 sm:max-w-xs"
              value={repositoryId}
              onChange={({ target }) => update({ repositoryId: target.value, jobId: "" })}
            >
              <option value="">{t("staff.allRepositories")}</option>
              {repositoryId && !repositories.some(({ id }) => id === repositoryId) && (
                <option value={repositoryId}>
                  {list.data?.items[0]?.repositoryName ?? t("approvals.inbox.unknownRepository")}
                </option>
              )}
              {repositories.map((one) => (
                <option key={one.id} value={one.id}>
                  {one.name} ({format.number(countIn(one, waiting) ?? 0)})
                </option>
              ))}
            </SelectField>
          )}
          {jobId && <Button onClick={() => update({ jobId: "" })}>{t("approvals.inbox.showAllRuns")}</Button>}
        </div>
      )}
      <Loaded query={list}>
        {(data) => (
          <DatasetList
            key={JSON.stringify(filter)}
            list={decisions.remaining(data)}
            filter={filter}
            summary={summary}
            decisions={decisions}
            onNarrow={update}
            empty={<Card flush>{nothing}</Card>}
            pagination={
              <Pagination
                total={data.total}
                limit={PAGE_SIZE}
                offset={offset}
                onChange={(offset) => update({ offset })}
              />
            }
          />
        )}
      </Loaded>
    </>
  );
}
