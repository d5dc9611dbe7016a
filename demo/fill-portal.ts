import { findOrCreateOrganisation } from "@/lib/accounts/organisations";
import { harvestInForeground } from "@/lib/harvest/harvest-in-foreground";
import { type Actor, COMMAND_LINE } from "@/lib/model/account/actor";
import { createRepository } from "@/lib/repositories/change/create-repository";
import { decide } from "@/lib/review/decide";
import { listStaffDatasets } from "@/lib/review/staff-datasets";
import type { SampleCatalog, SampleCatalogs } from "./sample-catalogs";

const ADMINISTRATOR: Actor = { ...COMMAND_LINE, name: "Demo administrator" };
/** Registered by its publisher and left for an administrator to review. */
const AWAITING_REVIEW = "greyfell";
/** Its changes are published without review. */
const TRUSTED = "statistics";
/** A CKAN portal shows a deletion only in a complete listing. */
const FULLY_HARVESTED = "alderhaven";

/**
 * Plays two days in the life of a portal, through the same use cases as its pages. The first day's
 * datasets are approved; the second day leaves something in each tab of the inbox.
 */
export async function fillPortal({ catalogs, advance }: SampleCatalogs): Promise<void> {
  const accepted: { slug: string; repositoryId: string }[] = [];
  for (const catalog of catalogs) {
    const repositoryId = await register(catalog);
    if (catalog.slug !== AWAITING_REVIEW) accepted.push({ slug: catalog.slug, repositoryId });
  }

  for (const { slug, repositoryId } of accepted) {
    const job = await harvestInForeground(ADMINISTRATOR, { repositoryId, mode: "full" });
    if (job.status !== "succeeded") throw new Error(`A sample catalog could not be harvested. ${job.error}`);
    if (slug !== TRUSTED) await decide(ADMINISTRATOR, "approve", { repositoryId });
  }

  advance();
  for (const { slug, repositoryId } of accepted) {
    await harvestInForeground(ADMINISTRATOR, {
      repositoryId,
      mode: slug === FULLY_HARVESTED ? "full" : "regular",
    });
  }

  const { items } = await listStaffDatasets(ADMINISTRATOR, { q: "test upload", limit: 1, offset: 0 });
  const reason = "This looks like a test. Please delete it from your portal.";
  await decide(ADMINISTRATOR, "reject", { ids: items.map(({ id }) => id), reason });
}

async function register({ slug, organisation, ...settings }: SampleCatalog): Promise<string> {
  const { id: organisationId } = await findOrCreateOrganisation(organisation);
  const publisher: Actor = {
    userId: null,
    name: organisation,
    role: "publisher",
    memberships: [{ organisationId, role: "publisher" }],
  };
  const created = await createRepository(slug === AWAITING_REVIEW ? publisher : ADMINISTRATOR, {
    ...settings,
    organisationId,
    ...(slug === TRUSTED && { review: "none" }),
  });
  return created.id;
}
