import type { UseMutationResult } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { JobView, QueueHarvest } from "@/lib/model/job";

export type RunRequest = Omit<QueueHarvest, "repositoryId">;

/** Queues a run. With `follow`, and for a dry run, whose report is its whole point, it opens the job's page. */
export function useQueue(
  repositoryId: string,
  { follow = false } = {},
): UseMutationResult<JobView, Error, RunRequest> {
  const router = useRouter();
  return useAction(
    (request: RunRequest) => api.post<JobView>(`/repositories/${repositoryId}/jobs`, request),
    {
      onError: toastError,
      onSuccess(job) {
        const open = (): void => router.push(`/jobs/${job.id}`);
        if (follow || job.dryRun) open();
        else toast(`Queued ${job.repositoryName}.`, { action: { label: "Watch", onClick: open } });
      },
    },
  );
}
