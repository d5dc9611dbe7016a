import { Play, RotateCw, Square, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { RestoreButton } from "@/components/repositories/repository-actions";
import { useQueue } from "@/components/repositories/use-queue";
import { Button, LinkButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { JobProps } from "./job-props";
import { isLive } from "./wording";

function UndoButton({ jobId }: { jobId: string }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setAsking(true)}>
        <Undo2 /> Undo run
      </Button>
      <Confirm
        open={isAsking}
        title="Undo this run?"
        confirmLabel="Undo"
        danger
        onConfirm={() => api.post(`/jobs/${jobId}/undo`)}
        onClose={() => setAsking(false)}
      >
        <p>
          Datasets that it changed or withdrew go back to how they were, and those that it added are
          withdrawn.
        </p>
        <p>The repository is paused, so that its schedule does not bring the same changes straight back.</p>
      </Confirm>
    </>
  );
}

export function JobActions({ job, repository, isAdmin }: JobProps): ReactNode {
  const { id, mode, dryRun, reimport, canUndo } = job;
  const { settingsVersion } = repository;
  const queue = useQueue(repository.id, { follow: true });
  const cancel = useAction(() => api.post(`/jobs/${id}/cancel`), { onError: toastError });

  if (isLive(job))
    return (
      <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
        <Square /> Cancel run
      </Button>
    );
  if (repository.deletedAt) return <RestoreButton repositoryId={repository.id} />;
  if (!isAdmin) return null;

  // A harvest would accept the repository, whose settings may no longer be the ones that this page shows.
  const isAccepted = repository.state === "accepted";
  return (
    <>
      {canUndo && <UndoButton jobId={id} />}
      {(isAccepted || dryRun) && (
        <Button
          disabled={queue.isPending}
          onClick={() => queue.mutate({ mode, dryRun, reimport, settingsVersion })}
        >
          <RotateCw /> Run again
        </Button>
      )}
      {isAccepted && dryRun && (
        <Button
          variant="primary"
          disabled={queue.isPending}
          onClick={() => queue.mutate({ mode, reimport, settingsVersion })}
        >
          <Play /> Run for real
        </Button>
      )}
      {!isAccepted && (
        <LinkButton variant="primary" href={`/repositories/${repository.id}`}>
          Review the repository
        </LinkButton>
      )}
    </>
  );
}
