import type { UseMutationResult } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { JobView, QueueHarvest } from "@/lib/model/job/job";
import type { RepositoryView } from "@/lib/model/repository/repository";

export type RunRequest = Omit<QueueHarvest, "repositoryId">;

/** Queues a run. With `follow`, and for a dry run, whose report is its whole point, it opens the job's page. */
export function useQueue(
  { id, etag }: Pick<RepositoryView, "id" | "etag">,
  { follow = false } = {},
): UseMutationResult<JobView, Error, RunRequest> {
  const t = useTranslations();
  const router = useRouter();
  return useAction((request: RunRequest) => api.post<JobView>(`/repositories/${id}/jobs`, request, etag), {
    onError: toastError,
    onSuccess(job) {
      const open = (): void => router.push(`/jobs/${job.id}`);
      if (follow || job.dryRun) open();
      else
        toast(t("staff.queuedNamed", { name: job.repositoryName }), {
          action: { label: t("repositories.actions.watch"), onClick: open },
        });
    },
  });
}
