"use client";

import { ArchiveRestore, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, type ButtonLook } from "@/components/ui/button";
import { Switch } from "@/components/ui/switch";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { RepositoryView } from "@/lib/model/repository";
import { RejectDialog, WithdrawDialog } from "./repository-dialogs";
import { useQueue } from "./use-queue";

interface ActionProps {
  repository: RepositoryView;
}

export function QueueButton({
  repository,
  full,
  ...look
}: ActionProps & ButtonLook & { full?: boolean }): ReactNode {
  const queue = useQueue(repository.id);
  return (
    <Button
      {...look}
      busy={queue.isPending}
      disabled={repository.liveJob !== null}
      onClick={() =>
        queue.mutate({ mode: full ? "full" : "regular", settingsVersion: repository.settingsVersion })
      }
    >
      {!full && <Play />}
      {full ? "Queue for Full Harvest" : "Queue for Harvest"}
    </Button>
  );
}

export function RejectButton({ repository, ...look }: ActionProps & ButtonLook): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...look} onClick={() => setOpen(true)}>
        Reject
      </Button>
      {isOpen && <RejectDialog repository={repository} onClose={() => setOpen(false)} />}
    </>
  );
}

export function RestoreButton({ repositoryId, ...look }: { repositoryId: string } & ButtonLook): ReactNode {
  const restore = useAction(() => api.post<RepositoryView>(`/repositories/${repositoryId}/restore`), {
    onError: toastError,
    onSuccess: ({ name, state }) =>
      toast(`Restored ${name}.${state === "pending" ? " An administrator reviews it next." : ""}`),
  });
  return (
    <Button {...look} busy={restore.isPending} onClick={() => restore.mutate()}>
      <ArchiveRestore /> Restore
    </Button>
  );
}

/** An administrator's decision about a deleted repository's datasets. */
export function SettleButtons({ repository }: ActionProps): ReactNode {
  const { id, datasetsFate } = repository;
  const [isWithdrawing, setWithdrawing] = useState(false);
  const keep = useAction(() => api.post(`/repositories/${id}/settle`, { fate: "kept" }), {
    onError: toastError,
  });
  return (
    <>
      {datasetsFate !== "kept" && (
        <Button size="sm" busy={keep.isPending} onClick={() => keep.mutate()}>
          {datasetsFate ? "Bring datasets back" : "Keep datasets"}
        </Button>
      )}
      {datasetsFate !== "withdrawn" && (
        <Button size="sm" onClick={() => setWithdrawing(true)}>
          Withdraw datasets
        </Button>
      )}
      {isWithdrawing && <WithdrawDialog repository={repository} onClose={() => setWithdrawing(false)} />}
    </>
  );
}

export function ScheduleSwitch({ repository: { id, name, paused } }: ActionProps): ReactNode {
  const change = useAction((pause: boolean) => api.patch(`/repositories/${id}`, { paused: pause }), {
    onError: toastError,
  });
  const isOn = change.isPending ? !change.variables : !paused;
  return (
    <Switch
      on={isOn}
      label={`Harvest ${name} on schedule`}
      title={isOn ? "Pause" : "Resume"}
      onClick={() => change.mutate(isOn)}
    />
  );
}
