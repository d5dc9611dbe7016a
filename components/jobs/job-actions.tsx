import { Play, RotateCw, Square, Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { RestoreButton } from "@/components/repositories/repository-actions";
import { useQueue } from "@/components/repositories/use-queue";
import { useCan } from "@/components/shell/permissions";
import { Button, LinkButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { JobProps } from "./job-props";
import { isLive } from "./wording";

function UndoButton({ job }: Pick<JobProps, "job">): ReactNode {
  const t = useTranslations();
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setAsking(true)}>
        <Undo2 /> {t("jobs.actions.undoRun")}
      </Button>
      <Confirm
        open={isAsking}
        title={t("jobs.actions.undoQuestion")}
        confirmLabel={t("staff.undo")}
        danger
        onConfirm={() => api.post(`/jobs/${job.id}/undo`, {}, job.etag)}
        onClose={() => setAsking(false)}
      >
        <p>{t("jobs.actions.undoEffect")}</p>
        <p>{t("jobs.actions.undoPauses")}</p>
      </Confirm>
    </>
  );
}

export function JobActions({ job, repository }: JobProps): ReactNode {
  const t = useTranslations();
  const can = useCan();
  const { id, mode, dryRun, reimport, canUndo } = job;
  const queue = useQueue(repository, { follow: true });
  const cancel = useAction(() => api.post(`/jobs/${id}/cancel`, {}, job.etag), { onError: toastError });

  if (isLive(job))
    return (
      <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
        <Square /> {t("jobs.actions.cancelRun")}
      </Button>
    );
  if (repository.deletedAt) return <RestoreButton repository={repository} />;
  if (!can("job.queue", repository.organisationId)) return null;

  // A harvest would accept the repository, whose settings may no longer be the ones that this page shows.
  const isAccepted = repository.state === "accepted";
  return (
    <>
      {canUndo && <UndoButton job={job} />}
      {(isAccepted || dryRun) && (
        <Button disabled={queue.isPending} onClick={() => queue.mutate({ mode, dryRun, reimport })}>
          <RotateCw /> {t("jobs.actions.runAgain")}
        </Button>
      )}
      {isAccepted && dryRun && (
        <Button variant="primary" disabled={queue.isPending} onClick={() => queue.mutate({ mode, reimport })}>
          <Play /> {t("jobs.actions.runForReal")}
        </Button>
      )}
      {!isAccepted && (
        <LinkButton variant="primary" href={`/repositories/${repository.id}`}>
          {t("jobs.actions.reviewRepository")}
        </LinkButton>
      )}
    </>
  );
}
