"use client";

import { useState, type ReactNode } from "react";
import { Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { useUrlState } from "@/lib/client/use-url-state";
import type { InboxSummary } from "@/lib/model/review";
import { DatasetInbox } from "./dataset-inbox";
import { DecisionBar } from "./decision-bar";
import { useInboxSummary } from "./queries";
import { RepositoryInbox } from "./repository-inbox";
import { useDecisions } from "./use-decisions";

const TABS = [
  { value: "repositories", label: "Repositories" },
  {
    value: "new",
    label: (
      <span>
        New<span className="max-sm:sr-only"> datasets</span>
      </span>
    ),
  },
  { value: "changed", label: "Changes" },
  {
    value: "held",
    label: (
      <span>
        Held<span className="max-sm:sr-only"> withdrawals</span>
      </span>
    ),
  },
] as const;

export function Inbox(): ReactNode {
  return <Loaded query={useInboxSummary()}>{(summary) => <InboxTabs summary={summary} />}</Loaded>;
}

function InboxTabs({ summary }: { summary: InboxSummary }): ReactNode {
  const [{ tab: asked, repositoryId }, update] = useUrlState({ tab: "", repositoryId: "" });
  // Chosen once, so that emptying a tab does not swap another in under the reader's fingers.
  const [firstWithWork] = useState(() => {
    const counts: Partial<InboxSummary> =
      summary.byRepository.find(({ id }) => id === repositoryId) ?? summary;
    return TABS.find(({ value }) => counts[value])?.value ?? "new";
  });
  const tab = TABS.find(({ value }) => value === asked)?.value ?? firstWithWork;
  const decisions = useDecisions();

  return (
    <div className="space-y-4">
      <Tabs
        label="What waits"
        className="max-sm:gap-x-3.5"
        value={tab}
        tabs={TABS.map((one) => ({ ...one, count: summary[one.value] }))}
        onChange={(tab) => update({ tab })}
      />
      {tab === "repositories" ? (
        <RepositoryInbox />
      ) : (
        <DatasetInbox waiting={tab} summary={summary} decisions={decisions} />
      )}
      <DecisionBar decisions={decisions} />
    </div>
  );
}
