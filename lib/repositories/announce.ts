import type { Models, Rows } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { notify } from "@/lib/notifications/notify";

/** Tells the administrators that a publisher's repository waits for them. */
export async function announceSubmission(
  models: Models,
  actor: Actor,
  repository: Rows.Repository,
): Promise<void> {
  if (actor.role === "admin") return;
  await notify(models, {
    kind: "repository-submitted",
    organisationId: repository.organisationId,
    title: `${repository.name} awaits review`,
    body: `${actor.name} asks for ${repository.url} to be harvested.`,
    link: `/repositories/${repository.id}`,
    data: { repositoryId: repository.id },
  });
}
