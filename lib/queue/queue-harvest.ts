import { recordAudit } from "@/lib/audit/record-audit";
import { lockRepository } from "@/lib/catalog/dataset-state";
import { transaction, type Rows, type Transaction } from "@/lib/db";
import { ownedBy, type Actor } from "@/lib/model/actor";
import { DIRECT } from "@/lib/model/direct";
import { AppError } from "@/lib/model/errors";
import { JobSettings, type JobView, type QueueHarvest } from "@/lib/model/job";
import { notify } from "@/lib/notifications/notify";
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
    where: { id: request.repositoryId, protocol: { not: DIRECT }, ...ownedBy(actor) },
  });
  if (!repository) throw new AppError("not_found", "That repository does not exist.");
  if (repository.deletedAt)
    throw new AppError("invalid", `${repository.name} is deleted, so restore it first.`);
  if (await tx.job.count({ where: { activeKey: repository.id } })) {
    throw new AppError("conflict", `${repository.name} is already queued or running.`);
  }

  if (repository.state !== "accepted" && !request.dryRun) {
    // A re-import would apply the unreviewed options to approved datasets.
    if (request.reimport)
      throw new AppError("invalid", `${repository.name} must be reviewed and queued before a re-import.`);
    if ((request.settingsVersion ?? repository.settingsVersion) !== repository.settingsVersion) {
      throw new AppError(
        "conflict",
        `${repository.name} has changed since you loaded it, so review it again.`,
      );
    }
    await accept(tx, actor, repository);
  }
  const job = await createJob(tx, repository, { ...request, trigger: "manual", startedBy: actor.name });
  const kind = request.dryRun ? "dry run" : request.reimport ? "re-import" : `${request.mode} harvest`;
  await recordAudit(tx, actor, {
    action: "job.queue",
    subjectId: job.id,
    summary: `Queued a ${kind} of ${repository.name}`,
  });
  return job;
}

export function createJob(
  tx: Transaction,
  repository: Rows.Repository,
  run: Omit<QueueHarvest, "repositoryId"> & Pick<JobView, "trigger" | "startedBy">,
): Promise<Rows.Job> {
  const settings = JobSettings.parse({
    ...repository,
    options: JSON.parse(repository.options),
    lockedFields: JSON.parse(repository.lockedFields),
    hasCredentials: repository.credentials !== null,
    version: repository.settingsVersion,
  });
  return tx.job.create({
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
}

async function accept(
  tx: Transaction,
  actor: Actor,
  { id, name, organisationId }: Rows.Repository,
): Promise<void> {
  await tx.repository.update({ where: { id }, data: { state: "accepted", rejectionReason: null } });
  await recordAudit(tx, actor, { action: "repository.accept", subjectId: id, summary: `Accepted ${name}` });
  await notify(tx, {
    kind: "repository-verdict",
    organisationId,
    title: `${name} was accepted`,
    body: "An administrator reviewed the repository and queued it for harvest.",
    link: `/repositories/${id}`,
  });
}
