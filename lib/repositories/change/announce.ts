import type { Models, Rows } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import { notify } from "@/lib/notifications/notify";

/** Tells the administrators that a publisher's repository waits for them. */
export async function announceSubmission(
  models: Models,
  actor: Actor,
  repository: Rows.Repository,
): Promise<void> {
  if (can(actor, "repository.accept")) return;
  await notify(models, {
    kind: "repository-submitted",
    organisationId: repository.organisationId,
    title: message("repositories.notice.submitted", { name: repository.name }),
    body: message("repositories.notice.submittedBy", { actor: actor.name, url: repository.url }),
    link: `/repositories/${repository.id}`,
    data: { repositoryId: repository.id },
  });
}
