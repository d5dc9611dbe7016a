"use client";

import { useQuery } from "@tanstack/react-query";
import { ArchiveRestore, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button, type ButtonLook } from "@/components/ui/button";
import { Switch } from "@/components/ui/switch";
import { toast, toastError } from "@/components/ui/toast";
import { api, ApiError } from "@/lib/client/api";
import { explain } from "@/lib/client/problems";
import { useAction } from "@/lib/client/use-action";
import type { RepositoryView } from "@/lib/model/repository/repository";
import { repositoryQuery } from "./queries";
import { useAsk } from "./repository-dialogs";
import { useQueue } from "./use-queue";

interface ActionProps {
  repository: RepositoryView;
}

export function QueueButton({
  repository,
  full,
  ...look
}: ActionProps & ButtonLook & { full?: boolean }): ReactNode {
  const t = useTranslations();
  const queue = useQueue(repository);
  return (
    <Button
      {...look}
      busy={queue.isPending}
      disabled={repository.liveJob !== null}
      onClick={() => queue.mutate({ mode: full ? "full" : "regular" })}
    >
      {!full && <Play />}
      {full ? t("staff.queueForFullHarvest") : t("staff.queueForHarvest")}
    </Button>
  );
}

export function RejectButton({ repository, ...look }: ActionProps & ButtonLook): ReactNode {
  const t = useTranslations();
  const ask = useAsk();
  return (
    <Button {...look} onClick={() => ask("reject", repository)}>
      {t("staff.reject")}
    </Button>
  );
}

export function RestoreButton({ repository: { id, etag }, ...look }: ActionProps & ButtonLook): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const restore = useAction(() => api.post<RepositoryView>(`/repositories/${id}/restore`, {}, etag), {
    onError(error) {
      const copy = error instanceof ApiError ? error.existing : undefined;
      const action = copy && {
        label: t("common.openIt"),
        onClick: () => router.push(`/repositories/${copy.id}`),
      };
      toast(explain(t, error), { tone: "danger", action });
    },
    onSuccess: ({ name, state }) =>
      toast(t("repositories.actions.restored", { name, awaitsReview: String(state === "pending") })),
  });
  return (
    <Button {...look} busy={restore.isPending} onClick={() => restore.mutate()}>
      <ArchiveRestore /> {t("repositories.actions.restore")}
    </Button>
  );
}

/** For a page that lists runs. It reads the repository as the page opens, so that a later decision is not undone. */
export function RestoreButtonById({
  repositoryId,
  ...look
}: { repositoryId: string } & ButtonLook): ReactNode {
  const { data } = useQuery({ ...repositoryQuery(repositoryId), refetchOnWindowFocus: false });
  return data && <RestoreButton repository={data} {...look} />;
}

/** An administrator's decision about a deleted repository's datasets. */
export function SettleButtons({ repository }: ActionProps): ReactNode {
  const t = useTranslations();
  const { id, datasetsFate, etag } = repository;
  const ask = useAsk();
  const keep = useAction(() => api.post(`/repositories/${id}/settle`, { fate: "kept" }, etag), {
    onError: toastError,
  });
  return (
    <>
      {datasetsFate !== "kept" && (
        <Button size="sm" busy={keep.isPending} onClick={() => keep.mutate()}>
          {datasetsFate
            ? t("repositories.actions.bringDatasetsBack")
            : t("repositories.actions.keepDatasets")}
        </Button>
      )}
      {datasetsFate !== "withdrawn" && (
        <Button size="sm" onClick={() => ask("withdraw", repository)}>
          {t("repositories.actions.withdrawDatasets")}
        </Button>
      )}
    </>
  );
}

export function ScheduleSwitch({ repository: { id, name, paused, etag } }: ActionProps): ReactNode {
  const t = useTranslations();
  const change = useAction((pause: boolean) => api.patch(`/repositories/${id}`, { paused: pause }, etag), {
    onError: toastError,
  });
  const isOn = change.isPending ? !change.variables : !paused;
  return (
    <Switch
      on={isOn}
      label={t("repositories.actions.scheduleSwitch", { name })}
      title={isOn ? t("staff.pause") : t("staff.resume")}
      onClick={() => change.mutate(isOn)}
    />
  );
}
