import { CircleCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { RejectDialog } from "@/components/repositories/repository-dialogs";
import { useQueue } from "@/components/repositories/use-queue";
import { hostOf } from "@/components/repositories/wording";
import { Card } from "@/components/ui/card";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { RepositoryView } from "@/lib/model/repository";
import { useWaitingRepositories } from "./queries";
import { RepositoryPanel } from "./repository-panel";
import { Shortcuts } from "./shortcuts";
import { SplitView } from "./split-view";
import { useCursor } from "./use-cursor";

const groupOf = ({ deletedAt }: RepositoryView): string =>
  deletedAt ? "Deleted, with datasets to keep or withdraw" : "Awaiting review";

export function RepositoryInbox(): ReactNode {
  return (
    <Loaded query={useWaitingRepositories()}>
      {(repositories) =>
        repositories.length > 0 ? (
          <RepositoryList repositories={repositories} />
        ) : (
          <Card flush>
            <EmptyState icon={CircleCheck} title="No repository is waiting">
              A repository appears here when a publisher registers it, changes where it points, or deletes it.
            </EmptyState>
          </Card>
        )
      }
    </Loaded>
  );
}

function RepositoryList({ repositories }: { repositories: RepositoryView[] }): ReactNode {
  const cursor = useCursor(repositories);
  const [previewedId, setPreviewedId] = useState<string>();
  const [rejected, setRejected] = useState<RepositoryView>();

  const pending = cursor.current?.deletedAt ? undefined : cursor.current;
  const queue = useQueue(pending?.id ?? "");
  const shortcuts = [
    ...cursor.shortcuts,
    { key: "p", label: "Preview", run: pending && (() => setPreviewedId(pending.id)) },
    {
      key: "a",
      label: "Accept and queue",
      run:
        pending && !queue.isPending
          ? () => queue.mutate({ mode: "regular", settingsVersion: pending.settingsVersion })
          : undefined,
    },
    { key: "r", label: "Reject", run: pending && (() => setRejected(pending)) },
  ];

  return (
    <>
      <Shortcuts shortcuts={shortcuts} />
      <SplitView
        label="Repositories"
        items={repositories}
        cursor={cursor}
        groupOf={groupOf}
        groupHeader={(first) => <h2 className="font-semibold">{groupOf(first)}</h2>}
        row={(repository) => (
          <>
            <span className="block font-medium wrap-anywhere">{repository.name}</span>
            <span className="text-muted block text-xs wrap-anywhere">
              {hostOf(repository)} · {repository.organisationName} ·{" "}
              {repository.deletedAt ? "Deleted" : "Registered"}{" "}
              <RelativeTime time={repository.deletedAt ?? repository.createdAt} />
            </span>
          </>
        )}
        panel={(repository) => (
          <RepositoryPanel
            repository={repository}
            isPreviewed={previewedId === repository.id}
            onPreview={() => setPreviewedId(repository.id)}
            onReject={() => setRejected(repository)}
          />
        )}
      />
      {rejected && <RejectDialog repository={rejected} onClose={() => setRejected(undefined)} />}
    </>
  );
}
