import { getJob } from "@/lib/harvest/jobs/get-job";
import { listJobRecords } from "@/lib/harvest/jobs/list-job-records";
import { listJobs } from "@/lib/harvest/jobs/list-jobs";
import { undoJob } from "@/lib/harvest/jobs/undo-job";
import { cancelJob } from "@/lib/jobs/cancel-job";
import {
  JobDetail,
  JobRecordView,
  JobView,
  ListJobRecords,
  ListJobs,
  QueueHarvest,
} from "@/lib/model/job/job";
import { ById, listOf } from "@/lib/model/paging";
import { queueRepository } from "@/lib/repositories/change/queue-repository";
import { editRoute, route, type Route } from "../route";

export const jobRoutes: Route[] = [
  editRoute(
    {
      method: "POST",
      path: "/repositories/{id}/jobs",
      summary: "Queue a harvest, which also accepts the repository",
      access: "job.queue",
      input: QueueHarvest.omit({ repositoryId: true }).extend(ById.shape),
      output: JobView,
      status: 202,
    },
    (actor, { id, ...request }, ifMatch) => queueRepository(actor, { repositoryId: id, ...request }, ifMatch),
  ),
  route(
    {
      method: "GET",
      path: "/jobs",
      summary: "List jobs, newest first",
      access: "repository.read",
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
      access: "repository.read",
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
      access: "repository.read",
      input: ListJobRecords,
      output: listOf(JobRecordView),
    },
    listJobRecords,
  ),
  editRoute(
    {
      method: "POST",
      path: "/jobs/{id}/cancel",
      summary: "Cancel a queued or running job",
      access: "job.cancel",
      input: ById,
      output: JobView,
    },
    cancelJob,
  ),
  editRoute(
    {
      method: "POST",
      path: "/jobs/{id}/undo",
      summary: "Undo a repository's latest run and pause its schedule",
      access: "job.undo",
      input: ById,
      output: JobDetail,
    },
    undoJob,
  ),
];
