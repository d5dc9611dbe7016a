import type { JobDetail } from "@/lib/model/job/job";
import type { RepositoryView } from "@/lib/model/repository/repository";

export interface JobProps {
  job: JobDetail;
  /** As it is now, which may differ from the job's snapshot of it. */
  repository: RepositoryView;
}
