import { CircleCheck, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { SelectField } from "@/components/ui/field";
import { Pagination } from "@/components/ui/pagination";
import { SearchBox } from "@/components/ui/search-box";
import { EmptyState, Loaded } from "@/components/ui/states";
import { formatNumber } from "@/lib/client/format";
import { useUrlState } from "@/lib/client/use-url-state";
import type { InboxSummary, Waiting } from "@/lib/model/review";
import { DatasetList } from "./dataset-list";
import { useWaitingDatasets } from "./queries";
import type { Decisions } from "./use-decisions";

const PAGE_SIZE = 50;

const NOTHING_WAITS: Record<Waiting, [title: string, text: string]> = {
  new: [
    "No new dataset is waiting",
    "Harvested datasets appear here, and stay hidden from visitors until you approve them.",
  ],
  changed: [
    "No change is waiting",
    "When a published dataset changes at its source, the approved version stays public until you decide here.",
  ],
  held: [
    "No withdrawal is held",
    "When many datasets vanish from a source at once, they stay public until you decide here.",
  ],
};

export function DatasetInbox({
  waiting,
  summary,
  decisions,
}: {
  waiting: Waiting;
  summary: InboxSummary;
  decisions: Decisions;
}): ReactNode {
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
  const repositories = summary.byRepository.filter((one) => one[waiting] > 0 || one.id === repositoryId);

  const [title, text] = NOTHING_WAITS[waiting];
  const showAll = (
    <Button onClick={() => update({ repositoryId: "", jobId: "", q: "" })}>Show all that wait</Button>
  );
  const nothing =
    isFiltered && summary[waiting] > 0 ? (
      <EmptyState icon={SearchX} title="Nothing that waits matches" action={showAll} />
    ) : (
      <EmptyState icon={CircleCheck} title={title}>
        {text}
      </EmptyState>
    );

  return (
    <>
      {summary[waiting] > 0 && (
        <div className="flex flex-wrap gap-2">
          <SearchBox
            label="Search titles"
            className="grow basis-56 sm:max-w-sm"
            value={q}
            onChange={(q) => update({ q })}
          />
          <SelectField
            label="Repository"
            hideLabel
            className="grow basis-56 sm:max-w-xs"
            value={repositoryId}
            onChange={({ target }) => update({ repositoryId: target.value, jobId: "" })}
          >
            <option value="">All repositories</option>
            {repositoryId && !repositories.some(({ id }) => id === repositoryId) && (
              <option value={repositoryId}>A repository with nothing waiting</option>
            )}
            {repositories.map((one) => (
              <option key={one.id} value={one.id}>
                {one.name} ({formatNumber(one[waiting])})
              </option>
            ))}
          </SelectField>
          {jobId && <Button onClick={() => update({ jobId: "" })}>From one run only: show all runs</Button>}
        </div>
      )}
      <Loaded query={list}>
        {(data) => (
          <DatasetList
            key={JSON.stringify(filter)}
            list={data}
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
