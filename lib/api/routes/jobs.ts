import { getJob } from "@/lib/harvest/jobs/get-job";
import { listJobRecords } from "@/lib/harvest/jobs/list-job-records";
import { listJobs } from "@/lib/harvest/jobs/list-jobs";
import { undoJob } from "@/lib/harvest/jobs/undo-job";
import { JobDetail, JobRecordView, JobView, ListJobRecords, ListJobs, QueueHarvest } from "@/lib/model/job";
import { ById, listOf } from "@/lib/model/paging";
import { cancelJob } from "@/lib/queue/cancel-job";
import { queueHarvest } from "@/lib/queue/queue-harvest";
import { route, type Route } from "../route";

export const jobRoutes: Route[] = [
  route(
    {
      method: "POST",
      path: "/repositories/{id}/jobs",
      summary: "Queue a harvest, which also accepts the repository",
      access: "admin",
      input: QueueHarvest.omit({ repositoryId: true }).extend(ById.shape),
      output: JobView,
      status: 202,
    },
    (actor, { id, ...request }) => queueHarvest(actor, { repositoryId: id, ...request }),
  ),
  route(
    {
      method: "GET",
      path: "/jobs",
      summary: "List jobs, newest first",
      access: "publisher",
      input: ListJobs,
      output: listOf(JobView),
    },
    listJobs,
  ),
  route(
    {
      method: "GET",
      path: "/jobs/{id}",
      summary: "Read a job with its errors, skip reasons and log",
      access: "publisher",
      input: ById,
      output: JobDetail,
    },
    getJob,
  ),
  route(
    {
      method: "GET",
      path: "/jobs/{id}/records",
      summary: "List the records that a job touched, with their changes",
      access: "publisher",
      input: ListJobRecords,
      output: listOf(JobRecordView),
    },
    listJobRecords,
  ),
  route(
    {
      method: "POST",
      path: "/jobs/{id}/cancel",
      summary: "Cancel a queued or running job",
      access: "publisher",
      input: ById,
      output: JobView,
    },
    cancelJob,
  ),
  route(
    {
      method: "POST",
      path: "/jobs/{id}/undo",
      summary: "Undo a repository's latest run and pause its schedule",
      access: "admin",
      input: ById,
      output: JobDetail,
    },
    undoJob,
  ),
];
