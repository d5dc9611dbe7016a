import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { RelinkNotice } from "@/components/repositories/page/relink-notice";
import { gapsOf } from "@/components/repositories/wording";
import { CheckboxField } from "@/components/ui/field";
import { RelativeTime } from "@/components/ui/relative-time";
import { toastError } from "@/components/ui/toast";
import type { Seen } from "@/lib/client/api";
import type {
  DatasetFilter,
  InboxSummary,
  StaffDataset,
  StaffDatasetList,
  Waiting,
} from "@/lib/model/dataset/review";
import { DatasetPanel } from "./dataset-panel";
import { SelectionBar } from "./selection-bar";
import { Shortcuts } from "./shortcuts";
import { SplitView } from "./split-view";
import { useCursor } from "./use-cursor";
import type { Decisions } from "./use-decisions";
import { useSelection } from "./use-selection";
import { type Question, VerdictButtons, VerdictDialog } from "./verdicts";
import { countIn, VERDICTS } from "./wording";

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
  const t = useTranslations();
  const { waiting } = filter;
  const cursor = useCursor(list.items);
  const selection = useSelection(list);
  const [question, setQuestion] = useState<Question>();

  async function decide(
    { verdict, choice }: Question,
    reason?: string,
    shown?: string | Seen,
  ): Promise<void> {
    const { ids, except, asOf } = choice;
    const which = ids ? { ids, waiting } : { ...filter, except };
    const selected = selection.choice;
    selection.clear();
    try {
      await decisions.decide(verdict.action, { ...which, asOf: shown ? undefined : asOf, reason }, shown);
    } catch (error) {
      selection.replace(selected);
      throw error;
    }
  }

  /** A rejection needs its reason, and "all matching" reaches beyond the screen, so both ask first. */
  function give(asked: Question): void {
    if (asked.verdict.action === "reject" || !asked.choice.ids) setQuestion(asked);
    else decide(asked, undefined, asked.etag).catch(toastError);
  }

  const { current } = cursor;
  const alone = ({ id, etag }: StaffDataset): Omit<Question, "verdict"> => ({
    choice: { ids: [id], asOf: list.asOf, count: 1 },
    etag,
  });
  const target = selection.choice ? { choice: selection.choice } : current && alone(current);
  const shortcuts = [
    ...cursor.shortcuts,
    {
      key: "x",
      label: t("approvals.list.select"),
      run: current && (() => selection.set([current.id], !selection.has(current.id))),
    },
    {
      key: "*",
      label: t("approvals.list.selectAllMatching"),
      run:
        current && (selection.choice?.count === list.total ? selection.clear : selection.selectAllMatching),
    },
    ...VERDICTS[waiting].map((verdict) => ({
      key: verdict.key,
      label: t(`approvals.verdicts.${verdict.action}.label`),
      run: target && (() => give({ verdict, ...target })),
    })),
    { key: "u", label: t("staff.undo"), run: decisions.undo },
  ];

  const groupHeader = ({ repositoryId, repositoryName }: StaffDataset): ReactNode => {
    const count = countIn(
      summary.byRepository.find(({ id }) => id === repositoryId),
      waiting,
    );
    return (
      <>
        <h2 className="min-w-0 font-semibold wrap-anywhere">{repositoryName}</h2>
        {count && !filter.repositoryId && (
          <button
            type="button"
            className="link"
            aria-label={t("approvals.list.showOnly", { count, repository: repositoryName })}
            onClick={() => onNarrow({ repositoryId })}
          >
            {t("approvals.list.waitingCount", { count })}
          </button>
        )}
        {waiting === "held" && (
          <div className="mb-1 w-full empty:hidden">
            <RelinkNotice repositoryId={repositoryId} mayRelink />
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
          label={t("common.datasets")}
          items={list.items}
          cursor={cursor}
          groupOf={({ repositoryId }) => repositoryId}
          groupHeader={groupHeader}
          header={
            <SelectionBar
              list={list}
              selection={selection}
              waiting={waiting}
              onVerdict={(verdict, choice) => give({ verdict, choice })}
            />
          }
          footer={pagination}
          checkbox={({ id, title }) => (
            <CheckboxField
              hideLabel
              label={t("staff.selectNamed", { name: title })}
              checked={selection.has(id)}
              onChange={({ target }) => selection.set([id], target.checked)}
            />
          )}
          row={(dataset) => (
            <>
              <span className="line-clamp-2 font-medium wrap-anywhere">{dataset.title}</span>
              <span className="text-muted block text-xs">
                {t.rich(dataset.rejection ? "approvals.list.rejectedAt" : "approvals.list.harvestedAt", {
                  time: () => <RelativeTime time={dataset.rejection?.at ?? dataset.revisedAt} />,
                })}
                {gapsOf(t, dataset).map((gap) => ` · ${gap}`)}
              </span>
            </>
          )}
          panel={(dataset) => (
            <DatasetPanel
              dataset={dataset}
              waiting={waiting}
              onOnlyRun={filter.jobId ? undefined : (jobId) => onNarrow({ jobId })}
            >
              {selection.choice ? (
                <p className="text-muted flex min-h-9 items-center">{t("approvals.list.buttonsAbove")}</p>
              ) : (
                <VerdictButtons
                  waiting={waiting}
                  onVerdict={(verdict) => give({ verdict, ...alone(dataset) })}
                />
              )}
            </DatasetPanel>
          )}
        />
      )}
      {question && (
        <VerdictDialog
          {...question}
          onConfirm={(reason, seen) => decide(question, reason, seen)}
          onClose={() => setQuestion(undefined)}
        />
      )}
    </>
  );
}
