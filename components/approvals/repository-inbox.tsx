import { CircleCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { RepositoryDialogs, useAsk } from "@/components/repositories/repository-dialogs";
import { useQueue } from "@/components/repositories/use-queue";
import { hostOf } from "@/components/repositories/wording";
import { Card } from "@/components/ui/card";
import { RelativeTime } from "@/components/ui/relative-time";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { Translate } from "@/lib/client/translate";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { useWaitingRepositories } from "./queries";
import { RepositoryPanel } from "./repository-panel";
import { Shortcuts } from "./shortcuts";
import { SplitView } from "./split-view";
import { useCursor } from "./use-cursor";

const groupOf = (t: Translate, { deletedAt }: RepositoryView): string =>
  deletedAt ? t("approvals.repositories.deletedGroup") : t("terms.statuses.pending");

export function RepositoryInbox(): ReactNode {
  const t = useTranslations();
  return (
    <RepositoryDialogs>
      <Loaded query={useWaitingRepositories()}>
        {(repositories) =>
          repositories.length > 0 ? (
            <RepositoryList repositories={repositories} />
          ) : (
            <Card flush>
              <EmptyState icon={CircleCheck} title={t("approvals.repositories.emptyTitle")}>
                {t("approvals.repositories.emptyText")}
              </EmptyState>
            </Card>
          )
        }
      </Loaded>
    </RepositoryDialogs>
  );
}

function RepositoryList({ repositories }: { repositories: RepositoryView[] }): ReactNode {
  const t = useTranslations();
  const cursor = useCursor(repositories);
  const [previewedId, setPreviewedId] = useState<string>();
  const ask = useAsk();

  const pending = cursor.current?.deletedAt ? undefined : cursor.current;
  const queue = useQueue(pending ?? { id: "", etag: "" });
  const shortcuts = [
    ...cursor.shortcuts,
    { key: "p", label: t("staff.preview"), run: pending && (() => setPreviewedId(pending.id)) },
    {
      key: "a",
      label: t("approvals.repositories.acceptAndQueue"),
      run: pending && !queue.isPending ? () => queue.mutate({ mode: "regular" }) : undefined,
    },
    { key: "r", label: t("staff.reject"), run: pending && (() => ask("reject", pending)) },
  ];

  return (
    <>
      <Shortcuts shortcuts={shortcuts} />
      <SplitView
        label={t("signedIn.repositories")}
        items={repositories}
        cursor={cursor}
        groupOf={(repository) => groupOf(t, repository)}
        groupHeader={(first) => <h2 className="font-semibold">{groupOf(t, first)}</h2>}
        row={(repository) => (
          <>
            <span className="block font-medium wrap-anywhere">{repository.name}</span>
            <span className="text-muted block text-xs wrap-anywhere">
              {hostOf(repository)} · {repository.organisationName} ·{" "}
              {t.rich(
                repository.deletedAt
                  ? "approvals.repositories.deletedAt"
                  : "approvals.repositories.registeredAt",
                { time: () => <RelativeTime time={repository.deletedAt ?? repository.createdAt} /> },
              )}
            </span>
          </>
        )}
        panel={(repository) => (
          <RepositoryPanel
            repository={repository}
            isPreviewed={previewedId === repository.id}
            onPreview={() => setPreviewedId(repository.id)}
          />
        )}
      />
    </>
  );
}
