import { useState, type ReactNode } from "react";
import { RelinkNotice } from "@/components/repositories/page/relink-notice";
import { gapsOf } from "@/components/repositories/wording";
import { CheckboxField } from "@/components/ui/field";
import { RelativeTime } from "@/components/ui/relative-time";
import { toastError } from "@/components/ui/toast";
import { formatNumber } from "@/lib/client/format";
import type {
  DatasetFilter,
  InboxSummary,
  StaffDataset,
  StaffDatasetList,
  Waiting,
} from "@/lib/model/review";
import { DatasetPanel } from "./dataset-panel";
import { SelectionBar } from "./selection-bar";
import { Shortcuts } from "./shortcuts";
import { SplitView } from "./split-view";
import { useCursor } from "./use-cursor";
import type { Decisions } from "./use-decisions";
import { useSelection, type Choice } from "./use-selection";
import { VerdictButtons, VerdictDialog } from "./verdicts";
import { VERDICTS, type Verdict } from "./wording";

interface DatasetListProps {
  list: StaffDatasetList;
  filter: Pick<DatasetFilter, "repositoryId" | "jobId" | "q"> & { waiting: Waiting };
  summary: InboxSummary;
  decisions: Decisions;
  onNarrow: (filter: { repositoryId?: string; jobId?: string }) => void;
  empty: ReactNode;
  pagination: ReactNode;
}

export function DatasetList({
  list,
  filter,
  summary,
  decisions,
  onNarrow,
  empty,
  pagination,
}: DatasetListProps): ReactNode {
  const { waiting } = filter;
  const cursor = useCursor(list.items);
  const selection = useSelection(list);
  const [question, setQuestion] = useState<{ verdict: Verdict; choice: Choice }>();

  async function decide({ action }: Verdict, { ids, asOf }: Choice, reason?: string): Promise<void> {
    if (ids) selection.set(ids, false);
    else selection.clear();
    await decisions.decide(action, { ...(ids ? { ids, waiting } : filter), asOf, reason });
  }

  /** A rejection needs its reason, and "all matching" reaches beyond the screen, so both ask first. */
  function give(verdict: Verdict, choice: Choice): void {
    if (verdict.action === "reject" || !choice.ids) setQuestion({ verdict, choice });
    else decide(verdict, choice).catch(toastError);
  }

  const { current } = cursor;
  const alone = ({ id }: StaffDataset): Choice => ({ ids: [id], asOf: list.asOf, count: 1 });
  const target = selection.choice ?? (current && alone(current));
  const shortcuts = [
    ...cursor.shortcuts,
    {
      key: "x",
      label: "Select",
      run: current && (() => selection.set([current.id], !selection.has(current.id))),
    },
    {
      key: "*",
      label: "Select all matching",
      run:
        current && (selection.choice?.count === list.total ? selection.clear : selection.selectAllMatching),
    },
    ...VERDICTS[waiting].map((verdict) => ({ ...verdict, run: target && (() => give(verdict, target)) })),
    { key: "u", label: "Undo", run: decisions.undo },
  ];

  const groupHeader = ({ repositoryId, repositoryName }: StaffDataset): ReactNode => {
    const count = summary.byRepository.find(({ id }) => id === repositoryId)?.[waiting];
    return (
      <>
        <h2 className="min-w-0 font-semibold wrap-anywhere">{repositoryName}</h2>
        {count && !filter.repositoryId && (
          <button
            type="button"
            className="link"
            aria-label={`Show only the ${count} of ${repositoryName}`}
            onClick={() => onNarrow({ repositoryId })}
          >
            {formatNumber(count)} waiting
          </button>
        )}
        {waiting === "held" && (
          <div className="mb-1 w-full empty:hidden">
            <RelinkNotice repositoryId={repositoryId} isAdmin />
          </div>
        )}
      </>
    );
  };

  return (
    <>
      {(list.total > 0 || decisions.undo) && <Shortcuts shortcuts={shortcuts} />}
      {list.total === 0 ? (
        empty
      ) : (
        <SplitView
          label="Datasets"
          items={list.items}
          cursor={cursor}
          groupOf={({ repositoryId }) => repositoryId}
          groupHeader={groupHeader}
          header={<SelectionBar list={list} selection={selection} waiting={waiting} onVerdict={give} />}
          footer={pagination}
          checkbox={({ id, title }) => (
            <CheckboxField
              hideLabel
              label={`Select ${title}`}
              checked={selection.has(id)}
              onChange={({ target }) => selection.set([id], target.checked)}
            />
          )}
          row={(dataset) => (
            <>
              <span className="line-clamp-2 font-medium wrap-anywhere">{dataset.title}</span>
              <span className="text-muted block text-xs">
                Harvested <RelativeTime time={dataset.revisedAt} />
                {gapsOf(dataset).map((gap) => ` · ${gap}`)}
              </span>
            </>
          )}
          panel={(dataset) => (
            <DatasetPanel
              dataset={dataset}
              waiting={waiting}
              onOnlyRun={filter.jobId ? undefined : (jobId) => onNarrow({ jobId })}
            >
              <VerdictButtons waiting={waiting} onVerdict={(verdict) => give(verdict, alone(dataset))} />
            </DatasetPanel>
          )}
        />
      )}
      {question && (
        <VerdictDialog
          {...question}
          onConfirm={(reason) => decide(question.verdict, question.choice, reason)}
          onClose={() => setQuestion(undefined)}
        />
      )}
    </>
  );
}
