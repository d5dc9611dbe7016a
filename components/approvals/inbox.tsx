"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { useUrlState } from "@/lib/client/use-url-state";
import type { InboxSummary } from "@/lib/model/dataset/review";
import { DatasetInbox } from "./dataset-inbox";
import { DecisionBar } from "./decision-bar";
import { useInboxSummary } from "./queries";
import { RepositoryInbox } from "./repository-inbox";
import { useDecisions } from "./use-decisions";

const TABS = ["repositories", "new", "changed", "held", "rejected"] as const;

const wideOnly = (words: ReactNode): ReactNode => <span className="max-sm:sr-only">{words}</span>;

type Tab = (typeof TABS)[number];

export function Inbox(): ReactNode {
  return <Loaded query={useInboxSummary()}>{(summary) => <InboxTabs summary={summary} />}</Loaded>;
}

function InboxTabs({ summary }: { summary: InboxSummary }): ReactNode {
  const t = useTranslations();
  const [{ tab: asked, repositoryId }, update] = useUrlState({ tab: "", repositoryId: "" });
  // Chosen once, so that emptying a tab does not swap another in under the reader's fingers.
  const [firstWithWork] = useState(() => {
    const counts: Partial<Record<Tab, number>> =
      summary.byRepository.find(({ id }) => id === repositoryId) ?? summary;
    return TABS.find((value) => counts[value]) ?? "new";
  });
  const tab = TABS.find((value) => value === asked) ?? firstWithWork;
  const decisions = useDecisions();

  return (
    <div className="space-y-4">
      <Tabs
        label={t("approvals.inbox.whatWaits")}
        className="max-sm:gap-x-3.5"
        value={tab}
        tabs={TABS.map((value) => ({
          value,
          label: <span>{t.rich(`approvals.inbox.tabs.${value}`, { wideOnly })}</span>,
          count: value === "rejected" ? undefined : summary[value],
        }))}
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
