import { recordAudit } from "@/lib/audit/record-audit";
import { lockRepository } from "@/lib/catalog/dataset-state";
import { transaction, type Rows, type Transaction } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { message } from "@/lib/messages/message";
import { type Actor, authorise, scope } from "@/lib/model/account/actor";
import { DIRECT } from "@/lib/model/dataset/direct";
import { AppError } from "@/lib/model/errors";
import { JobSettings, type JobView, type QueueHarvest } from "@/lib/model/job/job";
import { notify } from "@/lib/notifications/notify";
import { queueTasks } from "@/lib/tasks/queue-tasks";
import { hostOf, PRIORITY } from "@/lib/tasks/task";
import { HARVEST, jobKey } from "./job-task";
import { toJobView } from "./job-view";

/** Queues a run. A real one is also the administrator's acceptance of the repository. */
export async function queueHarvest(actor: Actor, request: QueueHarvest): Promise<JobView> {
  return toJobView(await transaction((tx) => queueInTransaction(tx, actor, request)));
}

export async function queueInTransaction(
  tx: Transaction,
  actor: Actor,
  request: QueueHarvest,
): Promise<Rows.Job> {
  await lockRepository(tx, request.repositoryId);
  const repository = await tx.repository.findFirst({
    where: { id: request.repositoryId, protocol: { not: DIRECT }, ...scope(actor, "job.queue") },
  });
  if (!repository) throw new AppError("not_found", message("jobs.noRepository"));
  const { name } = repository;
  if (repository.deletedAt) throw new AppError("invalid", message("jobs.isDeleted", { name }));
  if (await tx.job.count({ where: { activeKey: repository.id } })) {
    throw new AppError("conflict", message("jobs.isLive", { name }));
  }

  if (repository.state !== "accepted") authorise(actor, "repository.accept");
  if (repository.state !== "accepted" && !request.dryRun) {
    // A re-import would apply the unreviewed options to approved datasets.
    if (request.reimport) throw new AppError("invalid", message("jobs.needsReview", { name }));
    if ((request.settingsVersion ?? repository.settingsVersion) !== repository.settingsVersion) {
      throw new AppError("conflict", message("jobs.hasChanged", { name }));
    }
    await accept(tx, actor, repository);
  }
  const job = await createJob(tx, repository, { ...request, trigger: "manual", startedBy: actor.name });
  const kind = request.dryRun ? "dryRun" : request.reimport ? "reimport" : request.mode;
  await recordAudit(tx, actor, {
    action: "job.queue",
    subjectId: job.id,
    summary: message("jobs.audit.queued", { kind, name }),
  });
  return job;
}

export async function createJob(
  tx: Transaction,
  repository: Rows.Repository,
  run: Omit<QueueHarvest, "repositoryId"> & Pick<JobView, "trigger" | "startedBy">,
): Promise<Rows.Job> {
  const settings = JobSettings.parse({
    ...repository,
    options: parseJsonColumn(JobSettings.shape.options, repository.options),
    lockedFields: parseJsonColumn(JobSettings.shape.lockedFields, repository.lockedFields),
    hasCredentials: repository.credentials !== null,
    version: repository.settingsVersion,
  });
  const job = await tx.job.create({
    data: {
      repositoryId: repository.id,
      activeKey: repository.id,
      repositoryName: repository.name,
      protocol: repository.protocol,
      settings: JSON.stringify(settings),
      mode: run.reimport ? "full" : run.mode,
      dryRun: run.dryRun,
      reimport: run.reimport,
      trigger: run.trigger,
      startedBy: run.startedBy,
    },
  });
  await queueTasks(tx, HARVEST, [
    {
      key: jobKey(job.id),
      input: { id: job.id },
      host: run.reimport ? undefined : hostOf(repository.url),
      priority: run.trigger === "manual" ? PRIORITY.asked : PRIORITY.routine,
    },
  ]);
  return job;
}

async function accept(
  tx: Transaction,
  actor: Actor,
  { id, name, organisationId }: Rows.Repository,
): Promise<void> {
  await tx.repository.update({ where: { id }, data: { state: "accepted", rejectionReason: null } });
  await recordAudit(tx, actor, {
    action: "repository.accept",
    subjectId: id,
    summary: message("jobs.audit.accepted", { name }),
  });
  await notify(tx, {
    kind: "repository-verdict",
    organisationId,
    title: message("jobs.accepted.title", { name }),
    body: message("jobs.accepted.body"),
    link: `/repositories/${id}`,
  });
}
